/** The runner's checkout: worktrees, branches and the hub's copy of them. */
@NullMarked
package dev.ropewalk.runner.git;

import org.jspecify.annotations.NullMarked;
