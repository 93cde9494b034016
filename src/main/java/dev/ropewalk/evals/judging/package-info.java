/** Judging Runs: by rule, by a model and by a person. */
@NullMarked
package dev.ropewalk.evals.judging;

import org.jspecify.annotations.NullMarked;
