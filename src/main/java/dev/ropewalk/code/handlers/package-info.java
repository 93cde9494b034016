@NullMarked
package dev.ropewalk.code.handlers;

import org.jspecify.annotations.NullMarked;
