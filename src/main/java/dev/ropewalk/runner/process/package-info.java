/** Starting a process tree out of sight of the runner's secrets, reading it, and ending all of it. */
@NullMarked
package dev.ropewalk.runner.process;

import org.jspecify.annotations.NullMarked;
