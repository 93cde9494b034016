/** The judgments that need neither a model nor a person. */
@NullMarked
package dev.ropewalk.evals.rubrics;

import org.jspecify.annotations.NullMarked;
