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
import dev.ropewalk.core.Scope;
import dev.ropewalk.sandbox.Outcome;
import dev.ropewalk.sandbox.Sandbox;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operations that run a project's handlers. */
public final class Handlers {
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

            @Arg(value = SECONDS_DOC, min = 1, max = Launcher.SECONDS) @Nullable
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

            @Arg(value = SECONDS_DOC, min = 1, max = Launcher.SECONDS) @Nullable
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

    private final Revisions revisions;
    private final Launcher launcher;

    public Handlers(Revisions revisions, Workers workers, Sandbox sandbox) {
        this.revisions = revisions;
        this.launcher = new Launcher(workers, sandbox);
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
        Launcher.Ran ran = revisions.read(steps, request.ref(), revision -> {
            Handler handler = Handler.find(revision, Handler.API, target[0]);
            return launcher.run(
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
        Launcher.Ran ran = revisions.read(
                steps,
                request.ref(),
                revision -> launcher.run(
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
                                files -> launcher.run(
                                        files,
                                        main,
                                        Handler.find(main, Handler.EXECUTABLES, name),
                                        List.of(),
                                        Map.of(),
                                        new byte[0],
                                        null))));
    }

    private static Executed executed(Steps steps, Launcher.Ran ran) {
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
}
