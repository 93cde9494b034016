package dev.ropewalk.cli.account;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Profile;
import dev.ropewalk.client.Profiles;
import dev.ropewalk.core.Json;
import java.util.Map;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(
        name = "switch",
        description = "Choose the profile, or its project, that commands use. Alone, it lists the profiles.",
        footer = {"  ropewalk switch", "  ropewalk switch --profile work", "  ropewalk switch --project api"})
public final class SwitchCommand extends ClientCommand {
    private final Profiles profiles = new Profiles(env);

    @Override
    public Integer call() {
        if (project != null) {
            run(connect());
        } else if (profile != null) {
            use(chosen());
        } else {
            show(Json.tree(Map.of("profiles", profiles.all())), this::list);
        }
        return ExitCode.DONE;
    }

    @Override
    protected void run(HubClient hub) {
        Profile old = chosen();
        JsonNode place = hub.membership();
        var moved = new Profile(
                old.name(),
                old.apiBase(),
                place.path("organization").asString(),
                place.path("key").asString(),
                old.store());
        profiles.save(moved);
        use(moved);
    }

    private Profile chosen() {
        return profiles.named(profile)
                .or(profiles::current)
                .orElseThrow(() -> Failures.misconfigured(
                        "You are not logged in.", "Run `ropewalk login URL`, or set ROPEWALK_PROJECT instead."));
    }

    private void use(Profile chosen) {
        profiles.makeCurrent(chosen);
        show(
                Json.tree(chosen),
                _ -> Terminal.print("Now using the profile " + chosen.name() + ", on "
                        + chosen.base().root()));
    }

    private void list(JsonNode all) {
        Table.print(all.path("profiles"), "name", "organization", "project", "store", "api_base");
        Terminal.note(
                profiles.current().map(current -> "In use: " + current.name()).orElse("No profile is in use."));
    }
}
