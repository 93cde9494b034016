/** Serves MCP on standard input and output by passing each message to the hub. */
@NullMarked
package dev.ropewalk.cli.bridge;

import org.jspecify.annotations.NullMarked;
