package dev.ropewalk.access.signin;

import dev.ropewalk.access.Members;
import dev.ropewalk.access.Reach;
import dev.ropewalk.access.Secrets;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Six-digit codes by e-mail. Every address is treated alike, but only a member's is written to. */
public final class MailedCodes {
    public static final Retention RETENTION = new Retention("signin_codes", "email", "day_began", Duration.ofDays(2));
    private static final Duration LIFE = Duration.ofMinutes(10);
    /** In a day, for one address: a guesser's chance is then one in 100,000. */
    private static final int MOST_A_DAY = 10;

    private record Tries(@Nullable String hash, Instant expiresAt, Instant dayBegan, int sent, int wrong) {}

    private final Store store;
    private final Mailer mailer;

    public MailedCodes(Store store, Mailer mailer) {
        this.store = store;
        this.mailer = mailer;
    }

    public void send(String address) {
        String email = normalized(address);
        String code = Secrets.digits();
        boolean isMember = store.write(Store.HUB, tx -> {
            Tries tries = tries(tx, email);
            if (tries.sent() >= MOST_A_DAY) {
                throw exhausted();
            }
            save(
                    tx,
                    email,
                    new Tries(
                            Hashes.sha256(email + code),
                            tx.now().plus(LIFE),
                            tries.dayBegan(),
                            tries.sent() + 1,
                            tries.wrong()));
            return member(tx, email).isPresent();
        });
        if (isMember) {
            mailer.sendLater(
                    email,
                    "Your Ropewalk sign-in code",
                    "Your code is " + code
                            + ". It works once, for 10 minutes.\n\nIf you did not ask for it, ignore this message.\n");
        }
    }

    /** The cookie; nothing if the code is wrong. */
    public Optional<String> verify(String address, String code) {
        String email = normalized(address);
        return store.write(Store.HUB, tx -> {
            Tries tries = tries(tx, email);
            Optional<String> member = member(tx, email)
                    .filter(_ ->
                            Hashes.sha256(email + code.replaceAll("[\\s-]", "")).equals(tries.hash())
                                    && tries.expiresAt().isAfter(tx.now()));
            save(
                    tx,
                    email,
                    member.isPresent()
                            ? new Tries(null, tx.now(), tries.dayBegan(), 0, tries.wrong())
                            : new Tries(
                                    tries.hash(),
                                    tries.expiresAt(),
                                    tries.dayBegan(),
                                    tries.sent(),
                                    tries.wrong() + 1));
            return member.map(id -> BrowserSessions.open(tx, id, Reach.FULL));
        });
    }

    private static Tries tries(Tx tx, String email) {
        Tries tries = tx.one(
                        "select * from signin_codes where email = ? and day_began > ?",
                        row -> new Tries(
                                row.textOrNull("hash"),
                                row.time("expires_at"),
                                row.time("day_began"),
                                row.integer("sent"),
                                row.integer("wrong")),
                        email,
                        tx.now().minus(Duration.ofDays(1)))
                .orElse(new Tries(null, tx.now(), tx.now(), 0, 0));
        if (tries.wrong() >= MOST_A_DAY) {
            throw exhausted();
        }
        return tries;
    }

    private static void save(Tx tx, String email, Tries tries) {
        tx.update("delete from signin_codes where email = ?", email);
        tx.update(
                "insert into signin_codes (email, hash, expires_at, day_began, sent, wrong) values (?, ?, ?, ?, ?, ?)",
                email,
                tries.hash(),
                tries.expiresAt(),
                tries.dayBegan(),
                tries.sent(),
                tries.wrong());
    }

    private static Optional<String> member(Tx tx, String email) {
        return tx.one(
                "select id from members m where email = ? and exists (select 1 from memberships where member_id = m.id)",
                row -> row.text("id"),
                email);
    }

    private static String normalized(String address) {
        String email = address.strip().toLowerCase(Locale.ROOT);
        if (email.length() > 254 || !email.matches(Members.EMAIL)) {
            throw Problem.invalid("That is not an e-mail address.", "Give the address with which you were added.");
        }
        return email;
    }

    private static Problem exhausted() {
        return Problem.rateLimited(
                "That address has been tried too often today.",
                "Try again tomorrow, or ask an admin for a sign-in link.");
    }
}
