/** The pages of Benchmarks, Runs, comparisons and the task composer. */
@NullMarked
package dev.ropewalk.inspector.evals;

import org.jspecify.annotations.NullMarked;
