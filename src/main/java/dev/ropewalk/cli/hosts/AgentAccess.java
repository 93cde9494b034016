package dev.ropewalk.cli.hosts;

import dev.ropewalk.cli.Terminal;
import dev.ropewalk.cli.ThisProgram;
import dev.ropewalk.client.Choice;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.LocalHub;
import dev.ropewalk.client.Profile;
import dev.ropewalk.client.Profiles;
import dev.ropewalk.client.Secret;
import dev.ropewalk.client.Target;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** What a host's agent will prove itself with: the key in its environment, a login, or a key minted for it here. */
record AgentAccess(Choice choice, Host host) {
    /** Without these, a process cannot find the Linux keyring. */
    static final List<String> KEYRING_VARIABLES = List.of("DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR");

    ServerEntry throughBridge() {
        List<String> command = new ArrayList<>(ThisProgram.command());
        command.add("mcp");
        Map<String, String> settings = new HashMap<>();
        List<String> forwarded = new ArrayList<>(List.of(ServerEntry.KEY));
        Optional<Profile> profile = choice.profile().or(this::keyProfile);
        if (profile.isPresent()) {
            command.addAll(List.of("--profile", profile.get().name()));
        } else if (choice.key().isPresent()
                || choice.env().get("ROPEWALK_API_BASE").isPresent()) {
            settings.put("ROPEWALK_API_BASE", choice.base().toString());
        }
        choice.namedProject().ifPresent(project -> command.addAll(List.of("--project", project)));
        choice.env().get("XDG_CONFIG_HOME").ifPresent(folder -> settings.put("XDG_CONFIG_HOME", folder));
        if (profile.map(saved -> saved.store() == Profile.Store.KEYRING).orElse(host == Host.CODEX)) {
            forwarded.addAll(KEYRING_VARIABLES);
        }
        return new ServerEntry.Stdio(command, settings, forwarded);
    }

    ServerEntry direct() {
        Optional<String> project = choice.namedProject()
                .or(() -> choice.profile().or(this::keyProfile).map(Profile::project));
        String path = HubClient.mcpPath(project.orElse(null));
        return new ServerEntry.Remote(
                choice.base().at(path).toString(), choice.key().isPresent());
    }

    /** Where only the owner's key is at hand, mints the agent one of its own, unless it has one that still works. */
    void provideKey() {
        Profile profile = keyProfile().orElse(null);
        if (profile == null || works(profile)) {
            return;
        }
        var owner = new HubClient(choice.target(Target.User.PERSON), Limits.CALL);
        JsonNode minted = owner.call("key.mint", Map.of("label", host.toString()));
        var profiles = new Profiles(choice.env());
        profiles.saveSecret(
                profile, Secret.key(profile.base(), minted.required("key").asString()));
        profiles.save(profile);
        Terminal.print("Minted the agent key " + minted.path("key_id").asString() + " as profile " + profile.name());
    }

    String advice(boolean throughBridge) {
        String restart = "restart " + host + ". `ropewalk doctor` checks the connection.";
        if (choice.key().isPresent()) {
            return "Keep ROPEWALK_API_KEY set where the host starts, and " + restart;
        }
        if (!throughBridge) {
            return "Restart " + host + ", and sign in to the server `ropewalk` from its list of MCP servers.";
        }
        boolean ready = choice.profile().or(this::keyProfile).isPresent();
        return (ready ? "Now " : "Run `ropewalk login URL` or set ROPEWALK_API_KEY, then ") + restart;
    }

    /** Its key is kept in a file, like the owner's key on the same machine. */
    private Optional<Profile> keyProfile() {
        if (choice.key().isPresent() || choice.profile().isPresent()) {
            return Optional.empty();
        }
        return choice.localHub().map((LocalHub hub) -> {
            String project = choice.namedProject().orElse(hub.project());
            return new Profile(host + "-" + project, hub.base().toString(), null, project, Profile.Store.FILE);
        });
    }

    private boolean works(Profile profile) {
        if (!new Profiles(choice.env()).find(profile.name()).equals(Optional.of(profile))) {
            return false;
        }
        try {
            Target target = Target.find(choice.env(), profile.name(), null, Target.User.AGENT);
            new HubClient(target, Limits.CALL).callHub("whoami", Map.of());
            return true;
        } catch (Problem problem) {
            if (problem.status() == 401) {
                return false;
            }
            throw problem;
        }
    }
}
