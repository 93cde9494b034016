/** Benchmarks, Runs and their comparison: whether a change helped. */
@NullMarked
package dev.ropewalk.evals;

import org.jspecify.annotations.NullMarked;
