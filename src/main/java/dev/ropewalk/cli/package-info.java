/** The commands of {@code ropewalk}. Only {@code serve} touches the server. */
@NullMarked
package dev.ropewalk.cli;

import org.jspecify.annotations.NullMarked;
