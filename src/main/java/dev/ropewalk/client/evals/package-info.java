/** The files of evals on the user's side: Benchmarks, manifests, results, harnesses and receipts. */
@NullMarked
package dev.ropewalk.client.evals;

import org.jspecify.annotations.NullMarked;
