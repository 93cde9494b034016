/** Deciding what each runner starts next. */
@NullMarked
package dev.ropewalk.teams.dispatch;

import org.jspecify.annotations.NullMarked;
