/** Telling people, by webhook, that something needs them. */
@NullMarked
package dev.ropewalk.work.notify;

import org.jspecify.annotations.NullMarked;
