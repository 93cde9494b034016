/** Teams: standing orders to start agents on the ledger. This is their model; the subpackages hold the operations. */
@NullMarked
package dev.ropewalk.teams;

import org.jspecify.annotations.NullMarked;
