package dev.ropewalk.work.review;

import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Marks deliveries as merged when the project's main branch comes to contain their heads. */
public final class Merges {
    /** Older deliveries that are still unmerged were squashed or dropped, and are not looked for again. */
    private static final int LATEST = 500;

    /** A project's main branch. {@code pushes} changes whenever any branch gains commits. */
    public record Main(long project, String commit, long pushes) {}

    /** The project's repository. */
    public interface History {
        List<Main> mains(Tx tx);

        /** Each head that the hub has, with its merge base with the main branch; empty if they share no commit. */
        Map<String, String> mergeBases(long project, Set<String> heads);
    }

    private record Unmerged(
            String delivery, String head, @Nullable String base) {}

    /** What was looked at last. {@code placed} needs no second look until the next push. */
    private record Seen(Main main, long seq, Set<Unmerged> placed) {}

    private final Store store;
    private final History history;
    private final Map<Long, Seen> seen = new HashMap<>();

    public Merges(Store store, History history) {
        this.store = store;
        this.history = history;
    }

    public void notice() {
        store.read(history::mains).forEach(this::notice);
    }

    private void notice(Main main) {
        long project = main.project();
        long seq = store.read(tx -> Events.last(tx, project));
        Seen before = seen.get(project);
        if (before != null && before.main().equals(main) && before.seq() == seq) {
            return;
        }
        List<Unmerged> unmerged = store.read(tx -> tx.list(
                "select id, head, base from deliveries where project_id = ? and head is not null and merged_at is null"
                        + " and state in ('in_review', 'accepted') order by id desc limit ?",
                row -> new Unmerged(row.text("id"), row.text("head"), row.textOrNull("base")),
                project,
                LATEST));
        Set<Unmerged> placed = new HashSet<>(before != null && before.main().equals(main) ? before.placed() : Set.of());
        placed.retainAll(Set.copyOf(unmerged));
        List<Unmerged> fresh =
                unmerged.stream().filter(delivery -> !placed.contains(delivery)).toList();
        Map<String, String> bases = fresh.isEmpty()
                ? Map.of()
                : history.mergeBases(project, fresh.stream().map(Unmerged::head).collect(Collectors.toSet()));
        for (Unmerged delivery : fresh) {
            String base = bases.get(delivery.head());
            if (base != null && !base.equals(delivery.base())) {
                store.write(project, tx -> place(tx, main, delivery, base));
            }
            placed.add(new Unmerged(delivery.delivery(), delivery.head(), base));
        }
        seen.put(project, new Seen(main, seq, placed));
    }

    private static Delivery place(Tx tx, Main main, Unmerged found, String base) {
        Delivery delivery = Deliveries.load(tx, found.delivery());
        if (found.head().equals(delivery.head()) && base.startsWith(found.head())) {
            Reporting.markMerged(tx, null, delivery, main.commit());
        } else if (found.head().equals(delivery.head()) && !base.isEmpty()) {
            tx.update("update deliveries set base = ? where id = ?", base, delivery.id());
        }
        return delivery;
    }
}
