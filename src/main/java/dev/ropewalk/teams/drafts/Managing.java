package dev.ropewalk.teams.drafts;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Runner;
import dev.ropewalk.teams.Teammate;
import dev.ropewalk.teams.attempts.Attempts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Manage teams with a prompt: what to hand to an agent of one's own, or one run of it on a runner. */
public final class Managing {
    private static final Duration LONGEST_RUN = Duration.ofMinutes(10);
    static final int LONGEST_REQUEST = 8_000;

    /** How far back a client's last call is looked for. */
    public static final int RECENT_CALLS = 10_000;

    public record Wish(
            @Arg(value = "The change that you want.", max = LONGEST_REQUEST) @Nullable
            String request) {}

    public record Connection(
            String mcpUrl,

            @Arg("For an agent of your own. It holds no secret.")
            String prompt,

            @Arg("Those that are asking for work now.") List<Runner> runners,

            @Arg(
                    "The last call over MCP that succeeded, teams' own agents aside, among the project's latest 10,000 calls.")
            @Nullable
            Instant lastConnected) {
        public boolean offers(String runtime) {
            return runners.stream().anyMatch(runner -> runner.runtimes().contains(runtime));
        }
    }

    public record Ask(
            @Arg(value = "The change that you want.", max = LONGEST_REQUEST)
            String request,

            @Arg(value = Teammate.RUNTIME_DOC, pattern = Teammate.RUNTIME)
            String runtime) {}

    public record Asked(String attemptId) {}

    private final Identity identity;

    public Managing(Identity identity) {
        this.identity = identity;
    }

    @Op(
            name = "team.connection",
            kind = QUERY,
            scope = Scope.TEAMS_READ,
            doc = "The address and prompt for an outside agent that manages teams, and the runners that are ready.")
    public Connection connection(Tx tx, Caller caller, Wish wish) {
        Identity.Info info = identity.info(tx, caller, new Nothing());
        String registration = """
                Manage my Ropewalk teams through the MCP server at %1$s
                If you lack its tools, register it with the command for your client, sign in when it asks, and start a new session:
                  claude mcp add --transport http --scope user ropewalk-teams "%1$s"
                  codex mcp add ropewalk-teams --url "%1$s"

                """.formatted(info.mcpUrl());
        Optional<Instant> last = tx.one(
                "select at from (select id, at, surface, status, credential_id from access_records where project_id = ?"
                        + " order by id desc limit ?) a where surface = 'mcp' and status = 200 and not exists"
                        + " (select 1 from credentials c where c.id = a.credential_id and c.kind = 'attempt') order by id desc limit 1",
                row -> row.time("at"),
                caller.projectId(),
                RECENT_CALLS);
        return new Connection(
                info.mcpUrl(),
                registration + prompt(info.context(), requireNonNullElse(wish.request(), "Ask me what to change.")),
                Runner.ready(tx, caller.projectId()),
                last.orElse(null));
    }

    @Op(
            name = "team.ask",
            kind = COMMAND,
            scope = Scope.TEAMS_LAUNCH,
            doc =
                    "Runs an agent once on a ready runner, with only the team tools and for at most 10 minutes. `attempt.get` shows what it changed.")
    public Asked ask(Tx tx, Caller caller, Ask ask) {
        caller.require(Scope.TEAMS_WRITE, "have an agent change teams");
        Runner runner = Runner.ready(tx, caller.projectId()).stream()
                .filter(ready -> ready.runtimes().contains(ask.runtime()))
                .findFirst()
                .orElseThrow(
                        () -> Problem.conflict(
                                "no_runner",
                                "No runner offers " + ask.runtime() + " now.",
                                "Start `ropewalk runner` on a machine that has it, or copy the prompt into an agent of your own."));
        return new Asked(Attempts.queue(tx, caller, runner, ask.runtime(), ask.request(), LONGEST_RUN));
    }

    public static String prompt(Identity.Context context, String request) {
        return """
                Call app_get_connection_info first. Go on only if appInstanceId is %s and dataRootFingerprint is %s; pass \
                the context that it returns as expectedContext.
                You can list and read teams, and create, edit and trash drafts as its capabilities say. You cannot launch, stop, restore or delete a team, \
                and a draft never holds a command, a path or a secret. If a write times out, read the team before you retry.

                The change: %s""".formatted(context.appInstanceId(), context.dataRootFingerprint(), request);
    }
}
