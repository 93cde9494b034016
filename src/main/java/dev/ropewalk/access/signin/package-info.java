/** Signing a person in to the Inspector, by a one-time link or an e-mailed code. */
@NullMarked
package dev.ropewalk.access.signin;

import org.jspecify.annotations.NullMarked;
