package dev.ropewalk.access;

import dev.ropewalk.access.oauth.Client;
import dev.ropewalk.access.oauth.Connectors;
import dev.ropewalk.access.oauth.Tokens;
import dev.ropewalk.access.signin.BrowserSessions;
import dev.ropewalk.access.signin.MailedCodes;
import dev.ropewalk.store.Chores;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Store;
import java.time.Duration;
import java.util.List;

/** The operations of access, and the clean-up of what it keeps for a time. */
public final class Access {
    private static final List<Retention> EXPIRING = List.of(
            Receipts.RETENTION,
            AccessLog.RETENTION,
            MailedCodes.RETENTION,
            Client.RETENTION,
            Tokens.RETENTION,
            new Retention("signin_links", "hash", "expires_at", Duration.ZERO),
            new Retention("secrets", "hash", "expires_at", Duration.ofDays(1)),
            // As long as its access records, which show its label.
            new Retention("credentials", "id", "expires_at", Duration.ofDays(90)));

    private Access() {}

    public static Part part(
            Store store, Addresses addresses, Chores chores, Audit.TaskIds tasks, Members.Holdings holdings) {
        chores.every(Duration.ofHours(1), "delete expired records", () -> sweep(store));
        return Part.of(
                "access",
                new Whoami(),
                new Projects(),
                new Members(addresses, holdings),
                new Keys(),
                new SigninLinks(addresses),
                new BrowserSessions(),
                new Connectors(addresses),
                new Connecting(addresses),
                new Audit(tasks));
    }

    static void sweep(Store store) {
        EXPIRING.forEach(table -> table.sweep(store));
    }
}
