/** The commands of teams and their runner. */
@NullMarked
package dev.ropewalk.cli.teams;

import org.jspecify.annotations.NullMarked;
