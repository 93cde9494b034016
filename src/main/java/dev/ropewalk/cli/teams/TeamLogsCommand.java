package dev.ropewalk.cli.teams;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.attempts.AttemptView;
import dev.ropewalk.teams.attempts.Transcripts;
import dev.ropewalk.teams.launch.Progress;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "logs",
        description = "Print an attempt's transcript.",
        footer = {"  ropewalk team logs night T-12", "  ropewalk team logs night --follow"})
final class TeamLogsCommand extends TeamCommands.OfTeam {
    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TASK|ATTEMPT",
            description = "A task stands for its latest agent's attempt. Default: the team's latest.")
    @Nullable
    String which;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on printing until the attempt ends.")
    boolean follow;

    @Override
    protected void run(HubClient hub) {
        String id = which != null && which.startsWith("a_") ? which : latest(hub);
        Transcripts.Transcript read = null;
        do {
            if (read != null && !read.more()) {
                LockSupport.parkNanos(SECONDS.toNanos(1));
            }
            read = hub.call(
                    "attempt.get",
                    new Transcripts.Read(id, read == null ? null : read.lastPart()),
                    Transcripts.Transcript.class);
            if (wantsJson()) {
                Terminal.json(read);
            } else if (!read.text().isEmpty()) {
                Terminal.print(read.text().stripTrailing());
            }
        } while (read.more() || (follow && read.attempt().outcome() == null));
        if (!wantsJson()) {
            Attempt.Outcome outcome = read.attempt().outcome();
            Terminal.note(id + ": "
                    + (outcome == null ? "running" : Json.tree(outcome).asString()) + " "
                    + Texts.firstLine(requireNonNullElse(read.attempt().note(), "")));
        }
    }

    private String latest(HubClient hub) {
        String cursor = null;
        do {
            Progress.Report report = hub.call(
                    "team.progress", new Progress.Ask(teamName, Limits.LARGEST_PAGE, cursor), Progress.Report.class);
            Optional<AttemptView> found = Stream.concat(
                            report.running().reversed().stream(), report.attempts().stream())
                    .filter(attempt -> attempt.kind() != Attempt.Kind.CHECK
                            && (which == null || which.equalsIgnoreCase(attempt.task())))
                    .findFirst();
            if (found.isPresent()) {
                return found.get().id();
            }
            cursor = report.nextCursor();
        } while (cursor != null);
        throw Problem.notFound(
                "attempt of " + teamName + " at",
                requireNonNullElse(which, "anything"),
                "`ropewalk team show " + teamName + "` lists its attempts.");
    }
}
