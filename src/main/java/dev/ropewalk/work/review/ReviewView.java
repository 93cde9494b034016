package dev.ropewalk.work.review;

import dev.ropewalk.access.Memberships;
import dev.ropewalk.core.Arg;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Evidence;
import dev.ropewalk.work.Heads;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A delivery and its review, as a reviewer or its author reads them. */
public record ReviewView(
        String reviewId,
        String deliveryId,
        Delivery.State state,
        String author,
        String summary,
        @Nullable String head,
        @Nullable String pullRequest,
        @Nullable String mergeCommit,

        @Arg("Once it is merged: the `base` with which `code_diff` still shows its changes.") @Nullable
        String base,

        @Arg("The evidence for this head.") List<Evidence> evidence,

        @Arg("Evidence about other commits, which does not count.") @Nullable
        List<Evidence> outdatedEvidence,

        List<CheckResult> checks,

        @Arg("Present if the task changed after its author last read it.") @Nullable
        Boolean contextChanged,

        @Arg("The member who was asked by name.") @Nullable String reviewer,
        Delivery.@Nullable Decision decision,
        @Nullable String decidedBy,
        @Nullable String comment,

        @Arg("What it still needs, while it is in review.") @Nullable
        List<String> missing,

        Instant deliveredAt) {
    public static ReviewView of(Tx tx, Policy policy) {
        Delivery delivery = policy.delivery();
        Delivery.Verdict verdict = delivery.verdict();
        List<Evidence> outdated = delivery.evidence().stream()
                .filter(item -> !Heads.same(item.head(), delivery.head()))
                .toList();
        return new ReviewView(
                delivery.reviewId(),
                delivery.id(),
                delivery.state(),
                Memberships.nameOf(tx, delivery.authorId()),
                delivery.summary(),
                delivery.head(),
                delivery.pullRequest(),
                delivery.mergeCommit(),
                delivery.mergeCommit() == null ? null : delivery.base(),
                delivery.evidence().stream()
                        .filter(item -> !outdated.contains(item))
                        .toList(),
                outdated.isEmpty() ? null : outdated,
                policy.checks(),
                delivery.contextChanged() ? true : null,
                delivery.reviewer() == null ? null : Memberships.nameOf(tx, delivery.reviewer()),
                verdict == null ? null : verdict.decision(),
                verdict == null || verdict.by() == null
                        ? null
                        : Memberships.nameOf(tx, verdict.by().memberId()),
                verdict == null ? null : verdict.comment(),
                delivery.state() == Delivery.State.IN_REVIEW ? policy.missing() : null,
                delivery.createdAt());
    }
}
