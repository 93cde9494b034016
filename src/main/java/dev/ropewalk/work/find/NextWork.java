package dev.ropewalk.work.find;

import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Signals;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Blocker;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.Topics;
import dev.ropewalk.work.review.Policy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What an agent should do next; if there is nothing, it can wait until there is. */
public final class NextWork {
    private static final int SHOWN = 10;

    public record Ask(
            @Nullable String workstream,

            @Arg(value = "Words that an eligible task must have.", max = Search.LONGEST) @Nullable
            String query,

            @Arg(
                    value = "How long to wait if there is nothing to take or review.",
                    hint = "Max 40",
                    max = Limits.WAIT_SECONDS)
            @Nullable
            Integer waitSeconds) {}

    public record Resumable(
            String id,
            String title,
            String sessionId,

            @Arg("Whether it holds the claim now, perhaps in another terminal.")
            boolean live,

            Instant lastActive,
            @Nullable List<Blocker> blockedBy) {}

    public record Eligible(
            String id,
            String title,
            int priority,
            @Nullable String workstream,

            @Arg("Present if a delivery came back.") @Nullable
            Boolean returned) {}

    public record ToReview(
            String id,
            String title,
            String reviewId,
            @Nullable String head) {}

    public record Next(
            List<Resumable> resume,
            List<Eligible> eligible,
            List<ToReview> reviews,

            @Arg("Names the lists that hold only their first ten; `work.list` has the rest.") @Nullable
            List<String> more,

            @Arg("The arguments of the `work_query` to make next.")
            ObjectNode nextQuery,

            @Arg("Why nothing is eligible.") @Nullable String why) {
        boolean hasWork() {
            return !eligible.isEmpty() || !reviews.isEmpty();
        }
    }

    private record Look(Next next, Offers offers) {}

    private record Probe(long stamp, Offers offers) {}

    private final Store store;
    private final Cache<Probe, Boolean> probes =
            Caffeine.newBuilder().maximumSize(1_000).build();

    public NextWork(Store store) {
        this.store = store;
    }

    @Op(
            name = "work.next",
            kind = QUERY,
            scope = Scope.WORK_READ,
            tool = Tools.QUERY_TOOL,
            hint = "start here: your sessions to resume, eligible tasks, reviews",
            doc = "Your sessions to resume, the first eligible tasks, and the reviews that you could decide.")
    public Next next(Steps steps, Ask ask) {
        int seconds = requireNonNullElse(ask.waitSeconds(), 0);
        if (seconds == 0) {
            return steps.read((tx, caller) -> look(tx, caller, ask)).next();
        }
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        long project = steps.caller().projectId();
        String offers = Topics.offers(project);
        List<String> topics =
                steps.caller().has(Scope.WORK_REVIEW) ? List.of(offers, Topics.reviews(project)) : List.of(offers);
        try (Signals.Watch watch = store.signals().watch(topics)) {
            Look look = steps.read((tx, caller) -> look(tx, caller, ask));
            for (boolean waiting = true; waiting && !look.next().hasWork(); ) {
                Set<String> fired = watch.await(deadline);
                waiting = !fired.isEmpty();
                if (!fired.equals(Set.of(offers))
                        || anyEligible(new Probe(watch.stamp(), look.offers().toAnybody()))) {
                    look = steps.read((tx, caller) -> look(tx, caller, ask));
                }
            }
            return look.next();
        }
    }

    /** All who were woken by one commit share one look, so a change that offers nothing costs one query. */
    private boolean anyEligible(Probe probe) {
        return requireNonNull(probes.get(
                probe, _ -> store.read(tx -> !probe.offers().first(tx, 1).isEmpty())));
    }

    private static Look look(Tx tx, Caller caller, Ask ask) {
        Offers offers = Offers.to(tx, caller, ask.workstream(), ask.query());
        List<Resumable> resume = resumable(tx, caller, offers.workstreams());
        List<Eligible> eligible = offers.first(tx, SHOWN + 1).stream()
                .map(task -> new Eligible(
                        TaskIds.name(task.id()),
                        task.title(),
                        task.priority(),
                        task.workstream(),
                        task.returned() ? true : null))
                .toList();
        List<ToReview> reviews =
                caller.has(Scope.WORK_REVIEW) ? reviewable(tx, caller, offers.workstreams()) : List.of();
        List<String> more = new ArrayList<>();
        String first = Stream.of(
                        resume.stream().filter(session -> !session.live()).map(Resumable::id),
                        resume.stream().map(Resumable::id),
                        reviews.stream().map(ToReview::id),
                        eligible.stream().map(Eligible::id))
                .flatMap(ids -> ids)
                .findFirst()
                .orElse(null);
        ObjectNode nextQuery = first != null
                ? Json.object().put("op", "work.prepare").put("task", first)
                : Json.object().put("op", "work.next").setAll((ObjectNode)
                        Json.tree(new Ask(ask.workstream(), ask.query(), Limits.WAIT_SECONDS)));
        return new Look(
                new Next(
                        shown(resume, "resume", more),
                        shown(eligible, "eligible", more),
                        shown(reviews, "reviews", more),
                        more.isEmpty() ? null : more,
                        nextQuery,
                        eligible.isEmpty() ? offers.whyNone(tx) : null),
                offers);
    }

    private static <T> List<T> shown(List<T> items, String name, List<String> more) {
        if (items.size() <= SHOWN) {
            return items;
        }
        more.add(name);
        return items.subList(0, SHOWN);
    }

    /** The caller's newest session on each task that nobody else holds. */
    private static List<Resumable> resumable(Tx tx, Caller caller, List<String> workstreams) {
        Where where = new Where(
                        "s.project_id = ? and s.agent_id = ? and s.ended_at is null",
                        caller.projectId(),
                        caller.agentId())
                .andAmong("t.workstream", workstreams);
        return tx.list(
                """
                select t.id, t.title, t.blocked, t.session_id, s.id as own, s.last_active from sessions s cross join tasks t
                where t.id = s.task_id and (t.session_id = s.id or (t.session_id is null and not exists (
                    select 1 from sessions n where n.task_id = s.task_id and n.member_id = s.member_id
                        and n.agent_id || '' = s.agent_id and n.ended_at is null and (n.fence, n.id) > (s.fence, s.id))))
                and\s""" + where.sql() + " order by s.id desc limit ?",
                row -> new Resumable(
                        TaskIds.name(row.number("id")),
                        row.text("title"),
                        row.text("own"),
                        row.textOrNull("session_id") != null,
                        row.time("last_active"),
                        row.integer("blocked") == 0 ? null : Blocker.of(row.integer("blocked"))),
                where.parameters(SHOWN + 1));
    }

    /** Deliveries that want an approval which this caller could give, oldest first. */
    private static List<ToReview> reviewable(Tx tx, Caller caller, List<String> workstreams) {
        Where where = new Where("d.project_id = ? and d.state = 'in_review' and d.verdict is null", caller.projectId())
                .and("(d.reviewer is null or d.reviewer = ?)", caller.memberId())
                .andAmong("t.workstream", workstreams);
        Policy.narrowToApprovable(tx, caller, where);
        return tx.list(
                "select t.id, t.title, d.review_id, d.head from deliveries d cross join tasks t where t.id = d.task_id and "
                        + where.sql() + " order by d.id limit ?",
                row -> new ToReview(
                        TaskIds.name(row.number("id")),
                        row.text("title"),
                        row.text("review_id"),
                        row.textOrNull("head")),
                where.parameters(SHOWN + 1));
    }
}
