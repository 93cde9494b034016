package dev.ropewalk.evals.judging;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.benchmarks.Values;
import dev.ropewalk.evals.rubrics.Judgment;
import dev.ropewalk.evals.rubrics.Result;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Asks a model, with the retries that its makers' own clients make. Whatever is not a verdict is an {@code error}. */
final class ModelJudge implements AutoCloseable {
    private static final int RETRIES = 2;
    private static final int REPLY_BYTES = 2 << 20;
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final long LONGEST_PAUSE_MILLIS = 60_000;

    private final Dialect dialect;
    private final @Nullable String key;
    /** It follows no redirect, which could take the key elsewhere. */
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    /** Why no further request can succeed, once that is known. */
    private volatile @Nullable String hopeless;

    ModelJudge(JudgeSettings.Judge judge) {
        dialect = new Dialect(judge);
        key = key(judge);
        if (judge.keyEnv() != null && key == null) {
            hopeless = "The hub's environment has no key in " + judge.keyEnv() + ".";
        }
    }

    static @Nullable String key(JudgeSettings.Judge judge) {
        String value = judge.keyEnv() == null
                ? ""
                : requireNonNullElse(System.getenv(judge.keyEnv()), "").strip();
        return value.matches("[!-~]+") ? value : null;
    }

    Judgment ask(Question question) {
        try {
            Judgment judgment = hopeless == null ? exchange(question) : Judgment.of(Result.ERROR, hopeless);
            String reason = requireNonNullElse(judgment.reason(), "");
            return new Judgment(judgment.result(), Values.note(withoutKey(reason)), judgment.model(), judgment.cost());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw Problem.unavailable("The hub is stopping.");
        }
    }

    private Judgment exchange(Question question) throws InterruptedException {
        HttpRequest request = dialect.request(question, key).build();
        for (int attempt = 0; ; attempt++) {
            String failure;
            long pause = (long) ((500L << attempt) * ThreadLocalRandom.current().nextDouble(0.75, 1));
            boolean again = true;
            var sent = http.sendAsync(
                    request, HttpResponse.BodyHandlers.limiting(HttpResponse.BodyHandlers.ofString(), REPLY_BYTES));
            try {
                HttpResponse<String> response = sent.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
                int status = response.statusCode();
                JsonNode reply = parse(withoutKey(response.body()));
                if (status == 200) {
                    return reply.isObject()
                            ? dialect.read(reply)
                            : Judgment.of(Result.ERROR, "The judge's reply is not JSON, or is cut off.");
                }
                failure = "The judge answered HTTP " + status + ". "
                        + Texts.cut(reply.at("/error/message").stringValue(""), 300);
                if (status == 401 || Dialect.isOutOfFunds(reply)) {
                    hopeless = failure;
                }
                again = hopeless == null
                        && response.headers()
                                .firstValue("x-should-retry")
                                .map(Boolean::parseBoolean)
                                .orElse(status == 408 || status == 409 || status == 429 || status >= 500);
                pause = askedPause(response.headers()).orElse(pause);
            } catch (ExecutionException | TimeoutException e) {
                failure = "The judge could not be reached, or did not answer: "
                        + requireNonNullElse(e.getCause(), e).getClass().getSimpleName() + ".";
            } finally {
                sent.cancel(true);
            }
            if (!again || attempt == RETRIES) {
                return Judgment.of(Result.ERROR, failure);
            }
            Thread.sleep(Math.clamp(pause, 0, LONGEST_PAUSE_MILLIS));
        }
    }

    private String withoutKey(String text) {
        return key == null || key.length() < 8 ? text : text.replace(key, "[key]");
    }

    private static Optional<Long> askedPause(HttpHeaders headers) {
        try {
            return headers.firstValue("retry-after-ms")
                    .map(millis -> (long) Double.parseDouble(millis))
                    .or(() -> headers.firstValue("Retry-After")
                            .map(after -> after.contains(",")
                                    ? Duration.between(
                                                    Instant.now(),
                                                    ZonedDateTime.parse(after, DateTimeFormatter.RFC_1123_DATE_TIME)
                                                            .toInstant())
                                            .toMillis()
                                    : (long) (1_000 * Double.parseDouble(after))));
        } catch (NumberFormatException | DateTimeParseException _) {
            return Optional.empty();
        }
    }

    private static JsonNode parse(String body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException _) {
            return MissingNode.getInstance();
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
