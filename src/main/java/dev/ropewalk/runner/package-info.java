/** `ropewalk runner`: it asks the hub for attempts, and carries each out in a git worktree. */
@NullMarked
package dev.ropewalk.runner;

import org.jspecify.annotations.NullMarked;
