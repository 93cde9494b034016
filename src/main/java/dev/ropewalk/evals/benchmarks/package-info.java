/** Benchmarks and their immutable Versions. */
@NullMarked
package dev.ropewalk.evals.benchmarks;

import org.jspecify.annotations.NullMarked;
