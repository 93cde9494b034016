/** The `eval`, `run` and `harness` commands. */
@NullMarked
package dev.ropewalk.cli.evals;

import org.jspecify.annotations.NullMarked;
