/** Reading one task, its history, and what the caller may do. */
@NullMarked
package dev.ropewalk.work.read;

import org.jspecify.annotations.NullMarked;
