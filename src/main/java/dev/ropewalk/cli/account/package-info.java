/** Signs a person in and out, and chooses among their profiles. */
@NullMarked
package dev.ropewalk.cli.account;

import org.jspecify.annotations.NullMarked;
