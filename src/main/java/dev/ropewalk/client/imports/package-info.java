/** Reads other trackers' files, and sends their tasks to a hub. */
@NullMarked
package dev.ropewalk.client.imports;

import org.jspecify.annotations.NullMarked;
