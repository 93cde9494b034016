package dev.ropewalk.work.transfer;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.core.Arg;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.plan.Fields;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task on its way into or out of a ledger. Its {@code parent} and {@code depends_on} name other items' ids. */
public record Item(
        @Arg("Its id at the source, by which a later import knows it again.")
        String id,

        @Arg(max = Fields.TITLE) String title,
        @Arg("`claimed` and `in_review` arrive as `open`.") Status status,
        @JsonUnwrapped Fields fields,

        @Arg("Names that `task` will accept for it.") @Nullable
        List<String> aliases,

        @Nullable Instant createdAt,

        @Arg("Its revision, if it comes from an export.") @Nullable
        Long revision,

        @Arg(items = 10_000) @Nullable List<Comment> comments) {

    public record Comment(
            @Nullable String author,
            @Nullable Instant at,
            @Arg(max = 100_000) String text) {
        /** The ledger credits a comment to the member who imported it, so its real author goes into its text. */
        String signed() {
            String signature = Stream.of(author, at)
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .collect(Collectors.joining(", "));
            return signature.isEmpty() ? text : "(" + signature + ") " + text;
        }
    }

    /** The form in which ids are compared. */
    public static String ref(String id) {
        return id.strip().toLowerCase(Locale.ROOT);
    }

    List<String> aliasRefs() {
        return requireNonNullElse(aliases, List.<String>of()).stream()
                .map(Item::ref)
                .distinct()
                .toList();
    }

    Status arrivesAs() {
        return status.isClosed() ? status : Status.OPEN;
    }
}
