package dev.ropewalk.work.review;

import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Marks deliveries as merged when the project's main branch comes to contain their heads. */
public final class Merges {
    /** Older deliveries that are still unmerged were squashed or dropped, and are not looked for again. */
    private static final int LATEST = 500;

    /** The project's repository. */
    public interface History {
        /** The commit of each project's main branch. */
        Map<Long, String> mains(Tx tx);

        Set<String> contained(long project, String main, Set<String> heads);
    }

    private record Seen(String main, long seq, Set<String> heads) {}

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

    private void notice(long project, String main) {
        Seen before = Optional.ofNullable(seen.get(project))
                .filter(last -> last.main().equals(main))
                .orElse(new Seen(main, -1, Set.of()));
        long seq = store.read(tx -> Events.last(tx, project));
        if (seq == before.seq()) {
            return;
        }
        List<Map.Entry<String, String>> unmerged = store.read(tx -> tx.list(
                "select id, head from deliveries where project_id = ? and head is not null and merged_at is null"
                        + " and state in ('in_review', 'accepted') order by id desc limit ?",
                row -> Map.entry(row.text("id"), row.text("head")),
                project,
                LATEST));
        Set<String> heads = unmerged.stream().map(Map.Entry::getValue).collect(Collectors.toSet());
        Set<String> fresh =
                heads.stream().filter(head -> !before.heads().contains(head)).collect(Collectors.toSet());
        Set<String> merged = fresh.isEmpty() ? Set.of() : history.contained(project, main, fresh);
        unmerged.stream()
                .filter(delivery -> merged.contains(delivery.getValue()))
                .forEach(found -> store.write(project, tx -> {
                    Delivery delivery = Deliveries.load(tx, found.getKey());
                    if (found.getValue().equals(delivery.head())) {
                        Reporting.markMerged(tx, null, delivery, main);
                    }
                    return delivery;
                }));
        heads.removeAll(merged);
        seen.put(project, new Seen(main, seq, heads));
    }
}
