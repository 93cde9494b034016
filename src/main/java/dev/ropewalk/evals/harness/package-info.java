/** The managed harness: a candidate that the hub runs in its sandbox. */
@NullMarked
package dev.ropewalk.evals.harness;

import org.jspecify.annotations.NullMarked;
