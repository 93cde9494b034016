/** The pages of teams. */
@NullMarked
package dev.ropewalk.inspector.teams;

import org.jspecify.annotations.NullMarked;
