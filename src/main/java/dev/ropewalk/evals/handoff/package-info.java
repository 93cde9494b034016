/** The texts that hand an evaluation to an agent. */
@NullMarked
package dev.ropewalk.evals.handoff;

import org.jspecify.annotations.NullMarked;
