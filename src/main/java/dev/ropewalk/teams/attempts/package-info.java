/** One process on one task: its key, its transcript and its end. */
@NullMarked
package dev.ropewalk.teams.attempts;

import org.jspecify.annotations.NullMarked;
