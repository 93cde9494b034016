/** Brings backlogs into the ledger, all or nothing, and gives the ledger out. */
@NullMarked
package dev.ropewalk.work.transfer;

import org.jspecify.annotations.NullMarked;
