package dev.ropewalk.code.handlers;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Steps;
import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Revisions;
import dev.ropewalk.code.repo.Room;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.sandbox.Job;
import dev.ropewalk.sandbox.Outcome;
import dev.ropewalk.sandbox.Sandbox;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a project's handlers in the sandbox. */
public final class Handlers {
    private static final int SECONDS = 30;
    private static final int AT_ONCE = Math.max(4, Runtime.getRuntime().availableProcessors());
    private static final int QUEUE_SECONDS = 10;
    static final String SECONDS_DOC = "When to stop it; 30 unless given.";
    static final String STOPPED_DOC = "The limit at which it was killed.";
    static final String CUT_DOC = "Whether the output was too long for a reply, and only its start is given.";

    /** The arguments of {@code api_invoke}. */
    public record Invoke(
            @Arg(value = "The handler, such as `/api/hello.py`; the extension may be left off.", max = 2_000)
            String path,

            @Arg(value = "An HTTP method: GET unless given, or POST with a body.", pattern = "[A-Za-z]{1,20}") @Nullable
            String method,

            @Arg(value = "Names and values for the query string.", max = 2_000, items = 50, mayBeEmpty = true) @Nullable
            Map<String, String> query,

            @Arg(value = "The request's headers.", max = 8_000, items = 50, mayBeEmpty = true) @Nullable
            Map<String, String> headers,

            @Arg(value = "The request's body.", max = 1_000_000, mayBeEmpty = true) @Nullable
            String body,

            @Arg(value = Revision.REF_DOC, max = CodeLimits.REF) @Nullable
            String ref,

            @Arg(value = SECONDS_DOC, min = 1, max = SECONDS) @Nullable
            Integer timeoutSeconds) {}

    /** A handler's response. */
    public record Invoked(
            @Arg("The handler's own; 500 if it failed without one, 504 if it ran out of time, 502 at another limit.")
            int status,

            Map<String, String> headers,
            String body,
            @Arg(CUT_DOC) @Nullable Boolean cut,
            @Arg(STOPPED_DOC) Outcome.@Nullable Limit stopped,
            String logId,
            String commit) {}

    /** The arguments of {@code executable_run}. */
    public record Execute(
            @Arg(value = "A file under `executables/`; the extension may be left off.", max = 2_000)
            String name,

            @Arg(value = "Its arguments.", max = 30_000, mayBeEmpty = true) @Nullable
            List<String> args,

            @Arg(value = "Its standard input.", max = 1_000_000, mayBeEmpty = true) @Nullable
            String stdin,

            @Arg(value = Revision.REF_DOC, max = CodeLimits.REF) @Nullable
            String ref,

            @Arg(value = SECONDS_DOC, min = 1, max = SECONDS) @Nullable
            Integer timeoutSeconds) {}

    /** How an executable ended. */
    public record Executed(
            int exitCode,
            String stdout,
            @Arg(CUT_DOC) @Nullable Boolean cut,
            boolean timedOut,
            @Arg(STOPPED_DOC) Outcome.@Nullable Limit stopped,
            String logId,
            String commit) {}

    /** All that one run produced. */
    record Ran(String handler, String commit, Outcome outcome, String stdout, String stderr) {}

    private final Revisions revisions;
    private final Workers workers;
    private final Sandbox sandbox;
    private final Checkouts checkouts;
    private final Semaphore turns = new Semaphore(AT_ONCE, true);

    public Handlers(Revisions revisions, Workers workers, Sandbox sandbox) {
        this.revisions = revisions;
        this.workers = workers;
        this.sandbox = sandbox;
        this.checkouts = new Checkouts(sandbox);
    }

    @Op(
            name = "api_invoke",
            kind = COMMAND,
            scope = Scope.EXECUTABLE_INVOKE,
            tool = "api_invoke",
            openWorld = true,
            doc =
                    "Sends a request to a CGI handler under `api/`, in a sandbox. Its standard error goes only to its log.",
            hint = "Call a handler such as /api/hello.py in a sandbox. Its stderr is in logs_get.")
    public Invoked invoke(Steps steps, Invoke request) {
        String[] target = (request.path() + (request.path().contains("?") ? "" : "?")).split("\\?", 2);
        byte[] body = requireNonNullElse(request.body(), "").getBytes(UTF_8);
        Ran ran = revisions.read(steps, request.ref(), revision -> {
            Handler handler = Handler.find(revision, Handler.API, target[0]);
            return run(
                    revision,
                    revision,
                    handler,
                    List.of(),
                    Cgi.variables(request, handler, target[1], body.length),
                    body,
                    request.timeoutSeconds());
        });
        Cgi.Response response = Cgi.parse(ran.stdout());
        Outcome.Limit stopped = ran.outcome().stopped();
        int status = stopped != null
                ? (stopped == Outcome.Limit.TIME ? 504 : 502)
                : requireNonNullElse(response.status(), ran.outcome().exitCode() == 0 ? 200 : 500);
        String shown =
                new Room(Room.ofReply(false).left() - Json.bytes(response.headers()).length).takeStart(response.body());
        return steps.commit((tx, caller) -> new Invoked(
                status,
                response.headers(),
                shown,
                cut(shown, response.body()),
                stopped,
                Logs.add(tx, caller, ran, status),
                ran.commit()));
    }

    @Op(
            name = "executable_run",
            kind = COMMAND,
            scope = Scope.EXECUTABLE_INVOKE,
            tool = "executable_run",
            openWorld = true,
            doc = "Runs a file under `executables/` in a sandbox. Its standard error goes only to its log.",
            hint = "Run a file of executables/ in a sandbox. Its stderr is in logs_get.")
    public Executed execute(Steps steps, Execute request) {
        Ran ran = revisions.read(
                steps,
                request.ref(),
                revision -> run(
                        revision,
                        revision,
                        Handler.find(revision, Handler.EXECUTABLES, request.name()),
                        requireNonNullElse(request.args(), List.of()),
                        Map.of(),
                        requireNonNullElse(request.stdin(), "").getBytes(UTF_8),
                        request.timeoutSeconds()));
        return executed(steps, ran);
    }

    /** Runs an executable on a head's files, with all of {@code executables/} as the main branch has it. */
    public Executed check(Steps steps, String name, String head) {
        return executed(
                steps,
                revisions.read(
                        steps,
                        null,
                        main -> revisions.read(
                                steps,
                                head,
                                files -> run(
                                        files,
                                        main,
                                        Handler.find(main, Handler.EXECUTABLES, name),
                                        List.of(),
                                        Map.of(),
                                        new byte[0],
                                        null))));
    }

    private static Executed executed(Steps steps, Ran ran) {
        Outcome outcome = ran.outcome();
        String shown = Room.ofReply(false).takeStart(ran.stdout());
        return steps.commit((tx, caller) -> new Executed(
                outcome.exitCode(),
                shown,
                cut(shown, ran.stdout()),
                outcome.stopped() == Outcome.Limit.TIME,
                outcome.stopped(),
                Logs.add(tx, caller, ran, null),
                ran.commit()));
    }

    private static @Nullable Boolean cut(String shown, String whole) {
        return shown.length() < whole.length() ? true : null;
    }

    private Ran run(
            Revision revision,
            Revision executables,
            Handler handler,
            List<String> arguments,
            Map<String, String> variables,
            byte[] stdin,
            @Nullable Integer seconds) {
        sandbox.require();
        List<String> command =
                Stream.concat(handler.command().stream(), arguments.stream()).toList();
        var allowance = new Job.Allowance(
                Duration.ofSeconds(requireNonNullElse(seconds, SECONDS)), 512 << 20, 64, 64 << 20, 1 << 20);
        var stdout = new ByteArrayOutputStream();
        var stderr = new ByteArrayOutputStream();
        takeTurn();
        try {
            Outcome outcome = workers.alone(() -> checkouts.with(
                    revision,
                    executables,
                    folder -> sandbox.run(
                            new Job(command, folder, variables, revision.state().handlerNetwork(), allowance),
                            new ByteArrayInputStream(stdin),
                            stdout,
                            stderr)));
            return new Ran(handler.path(), revision.id(), outcome, stdout.toString(UTF_8), stderr.toString(UTF_8));
        } finally {
            turns.release();
        }
    }

    private void takeTurn() {
        try {
            if (turns.tryAcquire(QUEUE_SECONDS, TimeUnit.SECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw Problem.unavailable(
                "The hub runs " + AT_ONCE + " handlers at once, and none has ended; yours was not started.");
    }
}
