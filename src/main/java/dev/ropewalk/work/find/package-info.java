/** Finding tasks: what to do next, lists and search. */
@NullMarked
package dev.ropewalk.work.find;

import org.jspecify.annotations.NullMarked;
