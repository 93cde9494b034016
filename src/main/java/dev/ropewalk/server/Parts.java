package dev.ropewalk.server;

import dev.ropewalk.access.Access;
import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Part;
import dev.ropewalk.code.Code;
import dev.ropewalk.code.intake.Mirror;
import dev.ropewalk.core.Operation;
import dev.ropewalk.evals.Evals;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.store.Chores;
import dev.ropewalk.store.Store;
import dev.ropewalk.teams.Teams;
import dev.ropewalk.work.Ledger;
import dev.ropewalk.work.Tasks;
import dev.ropewalk.work.claims.Leases;
import dev.ropewalk.work.review.HubChecks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Makes every part, and hands each what it needs of the others. */
final class Parts {
    private Parts() {}

    static Registry all(Store store, Addresses addresses, Chores chores, Code code, Evals evals) {
        List<Operation> catalogue = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        evals.onComplete((tx, run) -> HubChecks.reopenEvals(tx, run.project()));
        chores.every(Duration.ofSeconds(5), "tell of stuck teams", new Escalating(store)::look);
        var vouching = new Vouching(store, addresses, code);
        parts.add(Teams.confining(
                Ledger.part(store, addresses, chores, catalogue, Mirror::fetchSoon, vouching, vouching)));
        parts.add(code.part(addresses, Versions::newest, vouching));
        parts.add(evals.part());
        parts.add(Teams.part(store, addresses, chores));
        parts.add(Access.part(
                store,
                addresses,
                chores,
                (tx, caller, name) -> Tasks.other(tx, caller, name).name(),
                Leases::releaseAllOf));
        Registry registry = new Registry(parts);
        catalogue.addAll(registry.operations());
        return registry;
    }
}
