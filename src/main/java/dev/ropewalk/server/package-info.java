/** The dispatcher and the surfaces that lead to it, wired by hand. */
@NullMarked
package dev.ropewalk.server;

import org.jspecify.annotations.NullMarked;
