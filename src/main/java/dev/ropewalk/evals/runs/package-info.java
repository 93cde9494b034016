/** Runs: their outputs, their scores and how they are read. */
@NullMarked
package dev.ropewalk.evals.runs;

import org.jspecify.annotations.NullMarked;
