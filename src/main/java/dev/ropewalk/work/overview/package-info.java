/** Queries that show a person the whole ledger at a glance. None is on MCP. */
@NullMarked
package dev.ropewalk.work.overview;

import org.jspecify.annotations.NullMarked;
