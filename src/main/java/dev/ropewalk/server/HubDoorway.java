package dev.ropewalk.server;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.oauth.Authorization;
import dev.ropewalk.access.signin.BrowserSessions;
import dev.ropewalk.access.signin.MailedCodes;
import dev.ropewalk.access.signin.Mailer;
import dev.ropewalk.core.Problem;
import dev.ropewalk.inspector.Doorway;
import dev.ropewalk.store.Store;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives the Inspector the few things that happen before there is a caller. */
final class HubDoorway implements Doorway {
    private final Store store;
    private final Addresses addresses;
    private final @Nullable MailedCodes codes;
    private final RateLimit attempts = new RateLimit(20);

    HubDoorway(Store store, Addresses addresses, @Nullable Mailer mailer) {
        this.store = store;
        this.addresses = addresses;
        this.codes = mailer == null ? null : new MailedCodes(store, mailer);
    }

    @Override
    public Optional<String> redeem(String link) {
        return store.write(Store.HUB, tx -> BrowserSessions.redeem(tx, link));
    }

    @Override
    public boolean sendsCodes() {
        return codes != null;
    }

    @Override
    public void sendCode(String email) {
        codes().send(email);
    }

    @Override
    public Optional<String> verifyCode(String email, String code) {
        return codes().verify(email, code);
    }

    @Override
    public Authorization authorization(Map<String, String> parameters) {
        return store.read(tx -> Authorization.of(tx, addresses, parameters));
    }

    private MailedCodes codes() {
        if (codes == null) {
            throw Problem.invalid("This hub sends no mail.", "Ask an admin for a sign-in link.");
        }
        if (!attempts.admits("")) {
            throw Problem.rateLimited("Too many people are signing in.", "Wait a second, then try again.");
        }
        return codes;
    }
}
