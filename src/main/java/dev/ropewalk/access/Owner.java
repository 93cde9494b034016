package dev.ropewalk.access;

import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.function.Consumer;

/** The hub's first member, whose key lies in the data directory. */
public final class Owner {
    private Owner() {}

    /**
     * On a first start, makes the organization {@code default}, its owner and a project. Returns the key of the project
     * to show: the one named if it exists, or else the oldest.
     *
     * @param keep stores the owner's key. It runs before the commit, so that no crash leaves a hub that nobody can enter.
     */
    public static String ensure(Store store, String project, Consumer<String> keep) {
        return store.read(tx -> {
            if (!tx.exists("select 1 from projects")) {
                tx.needWrite(Store.HUB);
                String owner = Memberships.createPerson(tx, "owner", null, true);
                Projects.insert(tx, new Projects.Organization("default", "default"), owner);
                Projects.insert(tx, project, null, "default", owner);
                keep.accept(mint(tx, owner));
            }
            return tx.one("select key from projects order by key = ? desc, id limit 1", row -> row.text("key"), project)
                    .orElseThrow();
        });
    }

    /** A link that signs the owner in. */
    public static String link(Store store) {
        return store.write(Store.HUB, tx -> SigninLinks.issue(tx, id(tx), Reach.FULL, SigninLinks.SHORT));
    }

    /** Makes the owner an admin everywhere, under a new key, and returns a link. What they lost stops working. */
    public static String recover(Store store, Consumer<String> keep) {
        return store.write(Store.HUB, tx -> {
            String owner = id(tx);
            tx.update(
                    "update credentials set revoked_at = ? where member_id = ? and scopes is not null and revoked_at is null",
                    tx.now(),
                    owner);
            tx.update("delete from signin_links where member_id = ?", owner);
            tx.numbers("select id as n from projects")
                    .forEach(project -> Memberships.put(tx, project, owner, Role.ADMIN, List.of()));
            keep.accept(mint(tx, owner));
            return SigninLinks.issue(tx, owner, Reach.FULL, SigninLinks.SHORT);
        });
    }

    /** Ends every sign-in, some of which were ended since the backup, and returns one more key for the owner. */
    public static String afterRestore(Tx tx) {
        tx.update(
                "update credentials set revoked_at = ? where kind in ('browser', 'attempt') and revoked_at is null",
                tx.now());
        tx.update("delete from signin_links");
        return mint(tx, id(tx));
    }

    private static String id(Tx tx) {
        return tx.one("select id from members where owner = 1", row -> row.text("id"))
                .orElseThrow(() ->
                        Problem.invalid("This database holds no hub.", "Check --data and ROPEWALK_DATABASE_URL."));
    }

    private static String mint(Tx tx, String owner) {
        var draft = new Credentials.Draft(owner, CredentialKind.KEY, "owner", Reach.FULL, null);
        return Keys.issue(tx, draft, Ids.next("agent")).key();
    }
}
