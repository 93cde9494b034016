/** Transactions, migrations and wake-ups. No other package knows which database runs. */
@NullMarked
package dev.ropewalk.store;

import org.jspecify.annotations.NullMarked;
