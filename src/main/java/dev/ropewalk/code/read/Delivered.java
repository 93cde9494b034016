package dev.ropewalk.code.read;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What was handed in for a review, as far as its diff needs to know.
 *
 * @param base where it left the main branch, once that branch contains it
 * @param declared whether a file lies within the paths of its task
 */
public record Delivered(String head, @Nullable String base, Predicate<String> declared) {
    /** The ledger, which this part cannot see. */
    public interface Source {
        Delivered forReview(Tx tx, Caller caller, String reviewId);
    }
}
