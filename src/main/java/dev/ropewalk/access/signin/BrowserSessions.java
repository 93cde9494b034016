package dev.ropewalk.access.signin;

import static dev.ropewalk.core.Op.Kind.COMMAND;

import dev.ropewalk.access.Credentials;
import dev.ropewalk.access.Reach;
import dev.ropewalk.access.Secrets;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A person's sign-in to the Inspector. Its secret is the cookie. */
public final class BrowserSessions {
    private static final Duration LIFE = Duration.ofDays(30);

    private record Link(String memberId, Reach reach) {}

    public record SignedOut(String status) {}

    /** Uses up a link. Returns the cookie; nothing if the link is unknown, used or too old. */
    public static Optional<String> redeem(Tx tx, String token) {
        String hash = Hashes.sha256(token);
        Optional<Link> link = tx.one(
                "select member_id, reach from signin_links where hash = ? and expires_at > ?",
                row -> new Link(row.text("member_id"), row.json("reach", Reach.class)),
                hash,
                tx.now());
        tx.update("delete from signin_links where hash = ?", hash);
        return link.map(found -> open(tx, found.memberId(), found.reach()));
    }

    static String open(Tx tx, String memberId, Reach reach) {
        var draft = new Credentials.Draft(
                memberId, CredentialKind.BROWSER, "browser", reach, tx.now().plus(LIFE));
        String cookie = Secrets.next("rwb");
        Credentials.attach(tx, Credentials.create(tx, draft, Ids.next("agent")), cookie, null, null);
        return cookie;
    }

    public record SignOut(
            @Arg("Ends your sign-ins in every browser.") @Nullable
            Boolean everywhere) {}

    @Op(
            name = "signin.end",
            kind = COMMAND,
            scope = Scope.ADMIN,
            forSelf = true,
            hub = true,
            doc = "Signs this browser out or, with `everywhere`, all of yours.")
    public SignedOut end(Tx tx, Caller caller, SignOut request) {
        if (Boolean.TRUE.equals(request.everywhere())) {
            endAll(tx, caller.memberId());
        } else if (caller.isInInspector()) {
            Credentials.revoke(tx, caller.identity().credentialId());
        } else {
            throw Problem.invalid(
                    "This credential is not a browser's sign-in.", "Pass everywhere: true, or use `key.revoke`.");
        }
        return new SignedOut("signed_out");
    }

    private static void endAll(Tx tx, String memberId) {
        tx.update(
                "update credentials set revoked_at = ? where member_id = ? and kind = 'browser' and revoked_at is null",
                tx.now(),
                memberId);
    }
}
