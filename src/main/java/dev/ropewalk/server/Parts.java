package dev.ropewalk.server;

import dev.ropewalk.access.AccessLog;
import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Audit;
import dev.ropewalk.access.Keys;
import dev.ropewalk.access.Members;
import dev.ropewalk.access.Part;
import dev.ropewalk.access.Projects;
import dev.ropewalk.access.Receipts;
import dev.ropewalk.access.SigninLinks;
import dev.ropewalk.access.Whoami;
import dev.ropewalk.code.Code;
import dev.ropewalk.code.intake.Mirror;
import dev.ropewalk.core.Operation;
import dev.ropewalk.store.Chores;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Store;
import dev.ropewalk.work.Ledger;
import dev.ropewalk.work.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Makes every part, and hands each what it needs of the others. */
final class Parts {
    private Parts() {}

    static Registry all(Store store, Addresses addresses, Chores chores, Code code) {
        List<Operation> catalogue = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        parts.add(Ledger.part(store, addresses, chores, catalogue, Mirror::fetchSoon));
        parts.add(code.part(addresses, (_, _) -> List.of()));
        parts.add(access(store, addresses, chores));
        Registry registry = new Registry(parts);
        catalogue.addAll(registry.operations());
        return registry;
    }

    private static Part access(Store store, Addresses addresses, Chores chores) {
        List<Retention> expiring = List.of(
                Receipts.RETENTION,
                AccessLog.RETENTION,
                new Retention("signin_links", "hash", "expires_at", Duration.ZERO),
                new Retention("secrets", "hash", "expires_at", Duration.ofDays(1)));
        chores.every(
                Duration.ofHours(1), "delete expired records", () -> expiring.forEach(table -> table.sweep(store)));
        return Part.of(
                "access",
                new Whoami(),
                new Projects(),
                new Members(addresses),
                new Keys(),
                new SigninLinks(addresses),
                new Audit((tx, caller, name) -> Tasks.other(tx, caller, name).name()));
    }
}
