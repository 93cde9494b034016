package dev.ropewalk.server;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Owner;
import dev.ropewalk.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Lets an owner who has lost everything back in. The right to do so is access to the hub's data. */
public final class Recovery {
    private Recovery() {}

    /** Writes a new owner's key into the data directory, and returns a sign-in link. */
    public static String recover(Path path, @Nullable String databaseUrl) {
        DataDirectory data = new DataDirectory(path);
        Addresses addresses = new Addresses(data.announcedUrl());
        data.requireSameKind(databaseUrl);
        try (Store store = Store.open(path, databaseUrl, null)) {
            return addresses.signin(Owner.recover(store, data::keepOwnerKey));
        }
    }
}
