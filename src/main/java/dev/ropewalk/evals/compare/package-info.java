/** Whether one set of Runs is better than another, Case by Case. */
@NullMarked
package dev.ropewalk.evals.compare;

import org.jspecify.annotations.NullMarked;
