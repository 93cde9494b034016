package dev.ropewalk.teams;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Part;
import dev.ropewalk.store.Chores;
import dev.ropewalk.store.Store;
import dev.ropewalk.teams.attempts.Confinement;
import dev.ropewalk.teams.attempts.Ending;
import dev.ropewalk.teams.attempts.Transcripts;
import dev.ropewalk.teams.dispatch.Dispatch;
import dev.ropewalk.teams.dispatch.Finishing;
import dev.ropewalk.teams.dispatch.Polling;
import dev.ropewalk.teams.drafts.Drafts;
import dev.ropewalk.teams.drafts.Identity;
import dev.ropewalk.teams.drafts.Managing;
import dev.ropewalk.teams.launch.Launching;
import dev.ropewalk.teams.launch.Progress;
import dev.ropewalk.teams.launch.Trouble;
import dev.ropewalk.work.claims.Leases;
import dev.ropewalk.work.review.Reviewing;
import dev.ropewalk.work.review.Standings;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The operations of teams, and the clean-up after runners that went away. */
public final class Teams {
    private Teams() {}

    public static Part part(Store store, Addresses addresses, Chores chores) {
        var identity = new Identity(store, addresses);
        chores.every(Duration.ofSeconds(2), "end lost attempts", () -> Ending.expireEverywhere(store));
        chores.every(Duration.ofHours(1), "delete old transcripts", () -> Transcripts.RETENTION.sweep(store));
        return new Part(
                "teams",
                List.of(
                        identity,
                        new Drafts(identity),
                        new Launching(),
                        new Progress(),
                        new Trouble(),
                        new Managing(identity),
                        new Transcripts(),
                        new Polling(store, new Dispatch(identity)),
                        new Finishing(new Reviewing(new Standings(addresses)))),
                Map.of(),
                (tx, caller) -> Leases.expire(tx, caller.projectId()));
    }

    /** The ledger, with each attempt's key kept to its own task. */
    public static Part confining(Part ledger) {
        return new Part(
                ledger.toolset(),
                ledger.holders(),
                ledger.groups(),
                ledger.before().andThen(Confinement::apply));
    }
}
