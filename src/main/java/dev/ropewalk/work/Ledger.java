package dev.ropewalk.work;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Part;
import dev.ropewalk.core.Operation;
import dev.ropewalk.store.Chores;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.claims.Checkpoints;
import dev.ropewalk.work.claims.Claims;
import dev.ropewalk.work.claims.Executing;
import dev.ropewalk.work.claims.Leases;
import dev.ropewalk.work.claims.Taking;
import dev.ropewalk.work.claims.Waits;
import dev.ropewalk.work.find.Listing;
import dev.ropewalk.work.find.NextWork;
import dev.ropewalk.work.notify.Courier;
import dev.ropewalk.work.notify.Webhooks;
import dev.ropewalk.work.overview.Attention;
import dev.ropewalk.work.overview.Board;
import dev.ropewalk.work.overview.Graph;
import dev.ropewalk.work.overview.Timeline;
import dev.ropewalk.work.plan.Configuring;
import dev.ropewalk.work.plan.Creating;
import dev.ropewalk.work.plan.Editing;
import dev.ropewalk.work.plan.Lifecycle;
import dev.ropewalk.work.read.Capabilities;
import dev.ropewalk.work.read.History;
import dev.ropewalk.work.read.Observing;
import dev.ropewalk.work.review.AcceptanceCheck;
import dev.ropewalk.work.review.Delivering;
import dev.ropewalk.work.review.HubChecks;
import dev.ropewalk.work.review.Merges;
import dev.ropewalk.work.review.Reporting;
import dev.ropewalk.work.review.Reviewing;
import dev.ropewalk.work.review.Standings;
import dev.ropewalk.work.review.Throughput;
import dev.ropewalk.work.transfer.Exporting;
import dev.ropewalk.work.transfer.Importing;
import dev.ropewalk.work.transfer.Upload;
import java.time.Duration;
import java.util.List;
import java.util.function.ObjLongConsumer;

/** The ledger's operations, in the order in which an agent meets them. */
public final class Ledger {
    private Ledger() {}

    public static Part part(
            Store store,
            Addresses addresses,
            Chores chores,
            List<Operation> catalogue,
            ObjLongConsumer<Tx> onNewHead,
            AcceptanceCheck judge,
            Merges.History history) {
        chores.every(Duration.ofMillis(500), "judge checks", new HubChecks(store, judge)::judgeDue);
        chores.every(Duration.ofSeconds(1), "notice merges", new Merges(store, history)::notice);
        chores.every(Duration.ofSeconds(1), "send webhooks", new Courier(store, addresses)::sendDue);
        chores.every(Duration.ofMillis(500), "end expired leases", () -> Leases.expireEverywhere(store));
        chores.every(Duration.ofMinutes(10), "clear abandoned imports", () -> Upload.sweepAbandoned(store));
        Standings standings = new Standings(addresses);
        return new Part(
                "work",
                List.of(
                        new NextWork(store),
                        new Observing(),
                        new Listing(),
                        new History(store.signals()),
                        new Capabilities(catalogue),
                        new Taking(),
                        new Executing(),
                        new Checkpoints(),
                        new Delivering(standings, onNewHead),
                        new Claims(),
                        new Waits(),
                        new Reviewing(standings),
                        new Reporting(),
                        new Creating(judge),
                        new Editing(judge),
                        new Lifecycle(),
                        new Configuring(judge),
                        new Webhooks(),
                        new Attention(),
                        new Throughput(),
                        new Board(),
                        new Graph(),
                        new Timeline(store.signals()),
                        new Importing(),
                        new Exporting()),
                Tools.INTRODUCTIONS,
                (tx, caller) -> Leases.expire(tx, caller.projectId()));
    }
}
