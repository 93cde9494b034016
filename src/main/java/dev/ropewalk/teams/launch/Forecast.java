package dev.ropewalk.teams.launch;

import static java.util.stream.Collectors.joining;

import dev.ropewalk.core.Json;
import dev.ropewalk.store.Tx;
import dev.ropewalk.store.Where;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Runner;
import dev.ropewalk.teams.Team;
import dev.ropewalk.teams.Teammate;
import dev.ropewalk.teams.dispatch.Backlog;
import dev.ropewalk.work.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What could keep a launch from getting on by itself. */
final class Forecast {
    private Forecast() {}

    static List<String> warnings(Tx tx, Team team, Launch launch) {
        List<String> warnings = new ArrayList<>();
        List<Runner> runners = Runner.ready(tx, launch.project());
        team.members().stream()
                .map(Teammate::runtime)
                .distinct()
                .filter(runtime ->
                        runners.stream().noneMatch(runner -> runner.runtimes().contains(runtime)))
                .forEach(runtime -> warnings.add("No runner offers " + runtime + " now. "
                        + (runners.isEmpty()
                                ? "Start `ropewalk runner` on a machine that has it."
                                : "The runners offer "
                                        + runners.stream()
                                                .flatMap(runner -> runner.runtimes().stream())
                                                .distinct()
                                                .collect(joining(", "))
                                        + ". Stop the team and edit its members, or start a runner that has it.")));
        if (team.workers().isEmpty()) {
            warnings.add("Every member is a reviewer, so nobody will take a task.");
            return warnings;
        }
        chain(Settings.of(tx, launch.project()), runners)
                .filter(_ -> !launch.planned() || hasChain(tx, team, launch))
                .ifPresent(warnings::add);
        return warnings;
    }

    /** Whether any of its tasks waits for another. */
    private static boolean hasChain(Tx tx, Team team, Launch launch) {
        Where waiting =
                new Backlog(launch, team.workers(), List.of()).open(tx).and("t.blocked <> 0 and (t.blocked & 7) <> 0");
        return tx.exists("select 1 from tasks t where " + waiting.sql(), waiting.parameters());
    }

    private static Optional<String> chain(Settings rules, List<Runner> runners) {
        boolean byChecks = rules.unblockOn() == Settings.UnblockOn.VERIFIED
                || (rules.unblockOn() == Settings.UnblockOn.ACCEPTED
                        && rules.acceptance() == Settings.Policy.CHECKS
                        && rules.autoFinalize());
        if (!byChecks) {
            return Optional.of("A task that depends on another will wait for a person, as `unblock_on` is "
                    + Json.tree(rules.unblockOn()).asString()
                    + ". Set it to verified in the project's settings for a chain to advance by itself.");
        }
        return rules.checks().isEmpty()
                        && !runners.isEmpty()
                        && runners.stream().noneMatch(Runner::verifies)
                ? Optional.of(
                        "`unblock_on` waits for checks, but no runner has `verify` and the project has none, so a chain will wait for a person.")
                : Optional.empty();
    }
}
