package dev.ropewalk.work;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ledger's rules, written as plainly as they can be. Each command returns the code that the hub must answer. */
final class LedgerModel {
    static final class Item {
        final String id;
        final int priority;
        final String path;
        final Item parent;
        final Set<Item> dependencies = new HashSet<>();
        final Set<String> involved = new HashSet<>();
        String status = "open";
        long fence;
        Grip holder;
        long expiresAt;
        String execution = "none";
        Grip executor;
        String head;
        boolean approved;

        Item(String id, int priority, String path, Item parent) {
            this.id = id;
            this.priority = priority;
            this.path = path;
            this.parent = parent;
        }

        boolean closed() {
            return status.equals("accepted") || status.equals("cancelled");
        }
    }

    /** One session's claim, live or not. */
    record Grip(Item item, String member, long fence) {}

    final List<Item> items = new ArrayList<>();
    private final Map<String, Boolean> checks = new HashMap<>();
    private long now;

    void advance(long seconds) {
        now += seconds;
        items.stream()
                .filter(item -> item.holder != null && item.expiresAt <= now)
                .forEach(item -> letGo(item, "open"));
    }

    boolean isEligible(Item item) {
        return obstacle(item).equals("ok");
    }

    /** Whether the item could never be done, were it to depend on the other. */
    boolean wouldCycle(Item item, Item dependency) {
        boolean added = item.dependencies.add(dependency);
        Set<Item> done = new HashSet<>();
        for (int round = 0; round < items.size(); round++) {
            items.stream().filter(it -> done.containsAll(awaited(it))).forEach(done::add);
        }
        if (added) {
            item.dependencies.remove(dependency);
        }
        return done.size() < items.size();
    }

    String take(Item item, String member, int seconds) {
        String code = obstacle(item);
        if (code.equals("ok")) {
            item.status = "claimed";
            item.holder = new Grip(item, member, ++item.fence);
            item.expiresAt = now + seconds;
            item.involved.add(member);
        }
        return code;
    }

    String renew(Grip grip, int seconds) {
        return under(grip, "ok", () -> grip.item().expiresAt = now + seconds);
    }

    String start(Grip grip) {
        return under(grip, proceeding(grip.item()), () -> {
            grip.item().execution = "running";
            grip.item().executor = grip;
        });
    }

    String report(Grip grip) {
        return under(
                grip,
                grip.item().execution.equals("unknown") ? "execution_unknown" : "ok",
                () -> grip.item().execution = "none");
    }

    String release(Grip grip) {
        return under(grip, executing(grip.item()), () -> letGo(grip.item(), "open"));
    }

    String deliver(Grip grip, String head) {
        return under(grip, proceeding(grip.item()), () -> {
            letGo(grip.item(), "in_review");
            grip.item().head = head;
            grip.item().approved = false;
            settle(grip.item());
        });
    }

    String decide(Item item, String member, boolean approve) {
        if (approve && item.involved.contains(member)) {
            return "not_independent";
        }
        item.approved = approve;
        item.status = approve ? item.status : "open";
        settle(item);
        return "ok";
    }

    void check(String head, boolean passed) {
        checks.put(head, passed);
        items.forEach(this::settle);
    }

    String cancel(Item item) {
        if (item.closed()) {
            return "task_closed";
        }
        letGo(item, "cancelled");
        return "ok";
    }

    private void settle(Item item) {
        Boolean passed = item.status.equals("in_review") ? checks.get(item.head) : null;
        if (passed != null && (!passed || item.approved)) {
            item.status = passed ? "accepted" : "open";
        }
    }

    private String under(Grip grip, String precondition, Runnable effect) {
        Item item = grip.item();
        boolean latest = grip.fence() == item.fence;
        if (item.closed() || (latest && item.status.equals("in_review"))) {
            return "task_closed";
        } else if (!latest) {
            return "stale_fence";
        } else if (!precondition.equals("ok")) {
            return precondition;
        } else if (item.holder == null) {
            return "lease_expired";
        }
        effect.run();
        return "ok";
    }

    private String obstacle(Item item) {
        if (item.closed() || item.status.equals("in_review")) {
            return "task_closed";
        } else if (item.holder != null) {
            return "claim_conflict";
        } else if (!proceeding(item).equals("ok")) {
            return proceeding(item);
        }
        boolean overlaps = item.path != null
                && items.stream()
                        .anyMatch(other -> other.holder != null
                                && other.path != null
                                && ((other.path + "/").startsWith(item.path + "/")
                                        || (item.path + "/").startsWith(other.path + "/")));
        return overlaps ? "scope_conflict" : "ok";
    }

    private String proceeding(Item item) {
        return !executing(item).equals("ok") || awaited(item).stream().allMatch(Item::closed)
                ? executing(item)
                : "dependency_open";
    }

    private static String executing(Item item) {
        return item.execution.equals("none") ? "ok" : "execution_" + item.execution;
    }

    private List<Item> awaited(Item item) {
        List<Item> awaited = new ArrayList<>(
                items.stream().filter(other -> item.equals(other.parent)).toList());
        for (Item link = item; link != null; link = link.parent) {
            awaited.addAll(link.dependencies);
        }
        return awaited;
    }

    private static void letGo(Item item, String status) {
        item.holder = null;
        item.status = status;
        item.execution = item.execution.equals("running") ? "unknown" : item.execution;
    }
}
