package dev.ropewalk.work.notify;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;

import dev.ropewalk.access.Secrets;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Events;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;

/** A project's one webhook. */
public final class Webhooks {
    static final String URL = "(https://[^\\s/?#@]+|http://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?)([/?]\\S*)?";

    public record Address(
            @Arg(
                    value = "An https URL, or http on loopback, such as a Slack incoming webhook's.",
                    pattern = URL,
                    max = 2_000)
            String url) {}

    public record Signing(
            @Arg(value = "Verifies each message's signature. Shown once.", secret = true)
            String secret) {}

    /** The URL is not among these, since it is often a secret itself. */
    public record State(
            @Arg("Absent if there is no webhook.") @Nullable String host,
            @Arg("Why the last try failed.") @Nullable String error) {}

    @Op(
            name = "webhook.set",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc = "Posts each new question, unknown execution and review to that address, signed, until it is taken.")
    public Signing set(Tx tx, Caller caller, Address address) {
        hostOf(address.url());
        // Standard Webhooks' libraries expect the usual alphabet of Base64, and its padding.
        String secret = Secrets.next("whsec")
                        .replaceFirst("^whsec_", "")
                        .replace('-', '+')
                        .replace('_', '/') + "=";
        tx.update(
                "insert into webhooks (project_id, url, secret, after_seq, failures, due_at) values (?, ?, ?, ?, 0, 0)"
                        + " on conflict (project_id) do update set url = excluded.url, secret = excluded.secret, failures = 0, due_at = 0, error = null",
                caller.projectId(),
                address.url(),
                secret,
                Events.last(tx, caller.projectId()));
        return new Signing("whsec_" + secret);
    }

    @Op(name = "webhook.remove", kind = COMMAND, scope = Scope.ADMIN, doc = "Stops the project's webhook.")
    public State remove(Tx tx, Caller caller, Nothing request) {
        tx.update("delete from webhooks where project_id = ?", caller.projectId());
        return new State(null, null);
    }

    @Op(
            name = "webhook.get",
            kind = QUERY,
            scope = Scope.ADMIN,
            doc = "Where the webhook goes, and whether it is failing.")
    public State get(Tx tx, Caller caller, Nothing request) {
        return tx.one(
                        "select url, error from webhooks where project_id = ?",
                        row -> new State(hostOf(row.text("url")), row.textOrNull("error")),
                        caller.projectId())
                .orElse(new State(null, null));
    }

    private static String hostOf(String url) {
        try {
            return new URI(url).parseServerAuthority().getHost();
        } catch (URISyntaxException e) {
            throw Problem.invalidField("url", "is not a URL: " + e.getReason(), "Paste it again, whole.");
        }
    }
}
