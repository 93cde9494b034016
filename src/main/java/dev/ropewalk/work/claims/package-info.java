/** Doing a task: sessions, leases, executions, checkpoints and questions. */
@NullMarked
package dev.ropewalk.work.claims;

import org.jspecify.annotations.NullMarked;
