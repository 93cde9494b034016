/** What every part shares: how an operation is declared, who calls it, how it fails, and its JSON. */
@NullMarked
package dev.ropewalk.core;

import org.jspecify.annotations.NullMarked;
