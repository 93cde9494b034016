/** What only a person does with a team, and what they see of it. */
@NullMarked
package dev.ropewalk.teams.launch;

import org.jspecify.annotations.NullMarked;
