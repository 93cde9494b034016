/** The ledger's model: tasks, what blocks them, and their history. Its subpackages hold the operations, by topic. */
@NullMarked
package dev.ropewalk.work;

import org.jspecify.annotations.NullMarked;
