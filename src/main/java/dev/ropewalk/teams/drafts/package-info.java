/** Describing teams, which an outside agent may do. */
@NullMarked
package dev.ropewalk.teams.drafts;

import org.jspecify.annotations.NullMarked;
