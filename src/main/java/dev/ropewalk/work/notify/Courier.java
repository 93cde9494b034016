package dev.ropewalk.work.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.core.Json;
import dev.ropewalk.store.Store;
import dev.ropewalk.work.Events;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows each project's events, and posts those that need a person: in order, at least once, from any one node. */
public final class Courier {
    private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    /** So many other events may pass before the position is written down. */
    private static final int SLACK = 1_000;

    private record Letter(String url, String secret, int failures, Notice notice) {}

    private final Store store;
    private final Addresses addresses;

    public Courier(Store store, Addresses addresses) {
        this.store = store;
        this.addresses = addresses;
    }

    public void sendDue() {
        List<Long> projects = store.read(tx -> tx.numbers(
                "select project_id as n from webhooks w where due_at <= ? and exists (select 1 from events e"
                        + " where e.project_id = w.project_id and e.seq > w.after_seq and (e.type in " + Notice.TYPES
                        + " or e.seq > w.after_seq + ?))",
                tx.now(),
                SLACK));
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            projects.forEach(project -> threads.execute(() -> send(project)));
        }
    }

    private void send(long project) {
        for (Optional<Letter> next = take(project); next.isPresent(); next = take(project)) {
            Letter letter = next.get();
            String error = post(letter);
            if (error != null) {
                LOG.warn(
                        "The webhook of {} will be tried again: {}",
                        letter.notice().project(),
                        error);
            }
            store.write(
                    project,
                    tx -> error == null
                            ? tx.update(
                                    "update webhooks set after_seq = ?, failures = 0, due_at = 0, error = null where project_id = ?",
                                    letter.notice().seq(),
                                    project)
                            : tx.update(
                                    "update webhooks set failures = failures + 1, due_at = ?, error = ? where project_id = ?",
                                    tx.now().plusSeconds(1L << Math.min(letter.failures(), 10)),
                                    error,
                                    project));
        }
    }

    /** The next notice, which no other node will then take while this one tries it. */
    private Optional<Letter> take(long project) {
        return store.write(project, tx -> {
            record Hook(String url, String secret, int failures, long after) {}
            Hook hook = tx.one(
                            "select * from webhooks where project_id = ? and due_at <= ?",
                            row -> new Hook(
                                    row.text("url"),
                                    row.text("secret"),
                                    row.integer("failures"),
                                    row.number("after_seq")),
                            project,
                            tx.now())
                    .orElse(null);
            if (hook == null) {
                return Optional.empty();
            }
            List<Map.Entry<Long, Events.Event>> events = tx.list(
                    "select " + Events.COLUMNS + " from events e where e.project_id = ? and e.seq > ? and e.type in "
                            + Notice.TYPES + " order by e.seq limit 50",
                    row -> Map.entry(row.number("task_id"), Events.read(row)),
                    project,
                    hook.after());
            Optional<Notice> notice = events.stream()
                    .flatMap(event -> Notice.of(tx, addresses, project, event.getKey(), event.getValue()).stream())
                    .findFirst();
            if (notice.isPresent()) {
                tx.update(
                        "update webhooks set due_at = ? where project_id = ?",
                        tx.now().plus(PATIENCE.multipliedBy(3)),
                        project);
            } else {
                tx.update(
                        "update webhooks set after_seq = ? where project_id = ?",
                        events.isEmpty()
                                ? Events.last(tx, project)
                                : events.getLast().getValue().seq(),
                        project);
            }
            return notice.map(found -> new Letter(hook.url(), hook.secret(), hook.failures(), found));
        });
    }

    /** Why it failed; nothing if it was taken. No redirect is followed, and no reply is read. */
    private static @Nullable String post(Letter letter) {
        String body = Json.text(letter.notice());
        String id = letter.notice().project() + "-" + letter.notice().seq();
        String time = String.valueOf(Instant.now().getEpochSecond());
        try (HttpClient client = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(PATIENCE)
                .build()) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(letter.url()))
                    .timeout(PATIENCE)
                    .headers("Content-Type", "application/json", "webhook-id", id, "webhook-timestamp", time)
                    .header("webhook-signature", "v1," + signature(letter.secret(), id + "." + time + "." + body))
                    .POST(HttpRequest.BodyPublishers.ofString(body))
                    .build();
            HttpResponse<InputStream> reply = client.send(request, HttpResponse.BodyHandlers.ofInputStream());
            reply.body().close();
            return reply.statusCode() / 100 == 2 ? null : "It answered HTTP " + reply.statusCode() + ".";
        } catch (IOException | IllegalArgumentException | GeneralSecurityException e) {
            return "It could not be reached: " + e.getClass().getSimpleName() + ".";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return "The hub was stopping.";
        }
    }

    private static String signature(String secret, String message) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(Base64.getDecoder().decode(secret), mac.getAlgorithm()));
        return Base64.getEncoder().encodeToString(mac.doFinal(message.getBytes(UTF_8)));
    }
}
