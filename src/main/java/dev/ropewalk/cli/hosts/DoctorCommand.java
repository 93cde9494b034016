package dev.ropewalk.cli.hosts;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Choice;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.Http;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        name = "doctor",
        description = "Check the hub, your credential and each configured host, and say how to mend what fails.",
        footer = {"  ropewalk doctor", "  ropewalk doctor --profile work --format json"})
public final class DoctorCommand extends ClientCommand {
    private record Finding(
            String check,
            boolean ok,
            String found,
            @Nullable String next) {}

    private final List<Finding> findings = new ArrayList<>();
    private int exitCode = ExitCode.DONE;

    @Override
    public Integer call() {
        var choice = new Choice(env, profile, project);
        if (check("hub", () -> hub(choice)) && check("credential", () -> credential(connect()))) {
            run(connect());
        }
        int before = findings.size();
        for (Host host : Host.values()) {
            for (Host.Scope scope : Host.Scope.values()) {
                host.places(scope, env).ifPresent(places -> checkHost(choice, host, places));
            }
        }
        if (findings.size() == before) {
            findings.add(new Finding("hosts", true, "none is set up", "ropewalk configure agent-toolkit --host HOST"));
        }
        show(Json.tree(Map.of("checks", findings)), _ -> findings.forEach(DoctorCommand::print));
        return exitCode;
    }

    @Override
    protected void run(HubClient hub) {
        if (check("scopes", () -> scopes(hub))) {
            check("tools", () -> HostProbe.listTools(hub, hub.mcpPath()));
        }
    }

    private void checkHost(Choice choice, Host host, Host.Places places) {
        String name = host + " (" + places.config() + ")";
        if (findings.stream().anyMatch(finding -> finding.check().equals(name))) {
            return;
        }
        check(
                name,
                () -> new HostConfig(host, places.config())
                        .entry()
                        .map(new HostProbe(choice, host, timeout)::probe)
                        .orElse(""));
    }

    /** Runs a check, which says what it found; nothing, if there was nothing to check. */
    private boolean check(String name, Supplier<String> check) {
        try {
            String found = check.get();
            if (!found.isEmpty()) {
                findings.add(new Finding(name, true, found, null));
            }
            return true;
        } catch (Problem problem) {
            findings.add(new Finding(name, false, problem.getMessage(), problem.next()));
            exitCode = exitCode == ExitCode.DONE ? ExitCode.of(problem) : exitCode;
            return false;
        }
    }

    private String hub(Choice choice) {
        try {
            Http.Reply reply = Http.send(choice.base().at("/readyz"), Map.of(), null, timeout);
            if (!reply.succeeded()) {
                throw new IOException("/readyz answered HTTP " + reply.status());
            }
            return choice.base().root() + " is ready";
        } catch (IOException e) {
            throw Failures.unreachable(
                    choice.base(), e, "Start it with `ropewalk serve`, read its log, or check ROPEWALK_API_BASE.");
        }
    }

    private static String credential(HubClient hub) {
        JsonNode who = hub.callHub("whoami", Map.of());
        return Table.cell(who.path("member")) + ", from "
                + hub.target().credential().source();
    }

    private static String scopes(HubClient hub) {
        List<String> scopes = hub.membership()
                .path("scopes")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
        if (!scopes.contains("work:read")) {
            throw Problem.forbidden(
                    "The credential cannot read the work of " + hub.project() + ".",
                    "Ask an admin for a key with work:read and work:write.");
        }
        return (scopes.contains("work:write") ? "may take tasks in " : "may read, but not take, the tasks of ")
                + hub.project();
    }

    private static void print(Finding finding) {
        Terminal.print((finding.ok() ? "ok    " : "FAIL  ") + finding.check() + ": " + finding.found()
                + (finding.next() == null ? "" : "\n      " + finding.next()));
    }
}
