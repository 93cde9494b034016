/** Sets up the programs that host coding agents, and checks that they still reach the hub. */
@NullMarked
package dev.ropewalk.cli.hosts;

import org.jspecify.annotations.NullMarked;
