/** People's commands for tasks, reviews, imports and exports. */
@NullMarked
package dev.ropewalk.cli.work;

import org.jspecify.annotations.NullMarked;
