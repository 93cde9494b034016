package dev.ropewalk.work.find;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.work.Counts;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.Words;
import dev.ropewalk.work.claims.ClaimedPaths;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The eligible tasks for one member, by priority and then age.
 *
 * @param only the one task asked for by its id
 */
public record Offers(
        long project,
        List<String> workstreams,
        @Nullable List<String> words,
        @Nullable Long only,
        String memberId) {
    /** How long a returned task comes last for everybody but its author. */
    public static final Duration AUTHORS_TURN = Duration.ofMinutes(10);

    private static final String READY = "t.status = 'open' and t.blocked = 0";
    private static final int LARGEST_STEP = 2_000;

    /**
     * As much of a task as choosing takes.
     *
     * @param reservedUntil when the turn of a returned task's author ends
     */
    public record Offer(
            long id,
            String title,
            int priority,
            @Nullable String workstream,
            List<String> paths,
            boolean returned,
            @Nullable Instant reservedUntil) {}

    public static Offers to(Tx tx, Caller caller, @Nullable String workstream, @Nullable String query) {
        return new Offers(
                caller.projectId(),
                Search.scope(tx, caller, workstream),
                query == null ? null : Words.ofQuery(query),
                query == null
                        ? null
                        : Search.named(tx, caller, query).map(Task::id).orElse(null),
                caller.memberId());
    }

    /** The same for everybody who looks in the same place, since only the order depends on the member. */
    Offers toAnybody() {
        return new Offers(project, workstreams, words, only, "");
    }

    public List<Offer> first(Tx tx, int count) {
        if (only != null) {
            return first(tx, Search.only(Tasks.load(tx, only)), count);
        }
        if (words == null) {
            return first(tx, Search.all(project), count);
        }
        List<Offer> whole = first(tx, Search.words(tx, project, words, false), count);
        return whole.isEmpty() ? first(tx, Search.words(tx, project, words, true), count) : whole;
    }

    public String whyNone(Tx tx) {
        Map<Status, Long> counts = Counts.byStatus(tx, project, workstreams, null);
        long open = counts.getOrDefault(Status.OPEN, 0L);
        long claimed = counts.getOrDefault(Status.CLAIMED, 0L);
        long inReview = counts.getOrDefault(Status.IN_REVIEW, 0L);
        if (open + claimed + inReview == 0) {
            return "There is no unfinished task"
                    + (workstreams.isEmpty() ? "." : " in " + String.join(", ", workstreams) + ".");
        }
        String blocked = "wait for other tasks, an answer, a reconciliation or claimed paths";
        return "No task is eligible: " + open + " are open but "
                + (words == null ? blocked : "do not match the query or " + blocked) + "; " + claimed
                + " are claimed and " + inReview + " in review.";
    }

    private List<Offer> first(Tx tx, Search search, int count) {
        ClaimedPaths paths = new ClaimedPaths(tx, project);
        Map<Long, Offer> chosen = new LinkedHashMap<>();
        List<Offer> anothersTurn = new ArrayList<>();
        // The index of returned tasks is tiny; an expression in the order keeps the database from walking the other.
        fetch(tx, search, ready(tx, search).and("t.offered_to = ?", memberId), "t.priority + 0, t.id", LARGEST_STEP)
                .stream()
                .filter(task -> paths.areFree(task.id(), task.paths()))
                .forEach(task -> chosen.put(task.id(), task));
        Offer last = null;
        for (int step = count; chosen.size() < count; step = Math.min(step * 8, LARGEST_STEP)) {
            Where where = last == null
                    ? ready(tx, search)
                    : ready(tx, search).and("(t.priority, t.id) > (?, ?)", last.priority(), last.id());
            List<Offer> candidates = fetch(tx, search, where, "t.priority, t.id", step);
            for (Offer candidate : candidates) {
                last = candidate;
                if (chosen.size() < count && !chosen.containsKey(last.id()) && paths.areFree(last.id(), last.paths())) {
                    if (last.reservedUntil() != null && last.reservedUntil().isAfter(tx.now())) {
                        anothersTurn.add(last);
                    } else {
                        chosen.put(last.id(), last);
                    }
                }
            }
            if (candidates.size() < step) {
                break;
            }
        }
        return Stream.concat(chosen.values().stream(), anothersTurn.stream())
                .limit(count)
                .toList();
    }

    private Where ready(Tx tx, Search search) {
        Where where = search.condition().get().and(READY).andAmong("t.workstream", workstreams);
        return words == null
                ? where
                : where.and(
                        search.id() + " >= ?",
                        Math.max(TaskIds.of(project, 0), Search.first(tx, project, Status.OPEN)));
    }

    private static List<Offer> fetch(Tx tx, Search search, Where where, String order, int limit) {
        return tx.list(
                "select t.id, t.title, t.priority, t.workstream, t.paths, t.delivery_id, t.offered_to, t.moved_at from "
                        + search.from() + " where " + where.sql() + " order by " + order + " limit ?",
                row -> new Offer(
                        row.number("id"),
                        row.text("title"),
                        row.integer("priority"),
                        row.textOrNull("workstream"),
                        row.jsonList("paths", String.class),
                        row.textOrNull("delivery_id") != null,
                        row.textOrNull("offered_to") == null
                                ? null
                                : row.time("moved_at").plus(AUTHORS_TURN)),
                where.parameters(limit));
    }
}
