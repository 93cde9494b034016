package dev.ropewalk.cli.account;

import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.ApiBase;
import dev.ropewalk.client.Credential;
import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.Keyring;
import dev.ropewalk.client.LocalHub;
import dev.ropewalk.client.OAuth;
import dev.ropewalk.client.Profile;
import dev.ropewalk.client.Profiles;
import dev.ropewalk.client.Secret;
import dev.ropewalk.client.Target;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "login",
        description = "Sign in to a hub through your browser.",
        sortOptions = false,
        footerHeading = Main.EXAMPLES,
        footer = {
            "  ropewalk login https://hub.example.com",
            "  ropewalk login https://hub.example.com --profile work --no-browser --store file"
        })
public final class LoginCommand implements Callable<Integer> {
    private final Environment env = Environment.ofProcess();
    private final Profiles profiles = new Profiles(env);
    private final Prompts prompts = new Prompts();

    @Parameters(arity = "0..1", paramLabel = "URL", description = "The hub (ROPEWALK_API_BASE).")
    @Nullable
    String url;

    @Option(names = "--profile", paramLabel = "NAME", description = "The name to save the login under.")
    @Nullable
    String profile;

    @Option(names = "--organization", paramLabel = "KEY", description = "Which of your organizations to work in.")
    @Nullable
    String organization;

    @Option(names = "--project", paramLabel = "KEY", description = "The project that commands use unless told.")
    @Nullable
    String project;

    @Option(names = "--store", paramLabel = "keyring|file", description = "Where to keep the secret. Default keyring.")
    Profile.@Nullable Store store;

    @Option(names = "--no-browser", description = "Print the link, and read back the address that it ends on.")
    boolean noBrowser;

    @Option(names = "--timeout", paramLabel = "TIME", description = "How long to wait for the browser. Default 10m.")
    Duration timeout = Duration.ofMinutes(10);

    @Override
    public Integer call() throws IOException {
        String name = env.given(profile, "ROPEWALK_PROFILE").orElse("default");
        Optional<Profile> before = profiles.find(name);
        ApiBase hub = env.given(url, "ROPEWALK_API_BASE")
                .map(ApiBase::parse)
                .or(() -> before.map(Profile::base))
                .or(() -> LocalHub.find(env).map(LocalHub::base))
                .orElseThrow(() -> Failures.misconfigured("No hub is named.", "Run `ropewalk login URL`."));
        if (before.isPresent() && !before.get().base().equals(hub)) {
            throw Failures.misconfigured(
                    "The profile " + name + " belongs to " + before.get().base() + ".",
                    "Name another with --profile, or log out of that one first.");
        }
        Profile.Store where = store != null ? store : before.map(Profile::store).orElse(Profile.Store.KEYRING);
        if (where == Profile.Store.KEYRING) {
            new Keyring(env).check();
        }
        OAuth oauth = OAuth.of(hub);
        Secret secret = authorize(oauth);
        try {
            var credential = new Credential.Key(secret.bearer(), "the new login");
            JsonNode who =
                    new HubClient(new Target(hub, credential, null, null), Limits.CALL).callHub("whoami", Map.of());
            Profile made = choosePlace(name, hub, where, who.path("projects"));
            profiles.alone(name, () -> replace(before, made, secret));
            Terminal.print(
                    "Signed in to " + hub.root() + " as " + Table.cell(who.path("member")) + ", profile " + name);
        } catch (Problem problem) {
            oauth.revoke(secret);
            throw problem;
        }
        env.get("ROPEWALK_API_KEY").ifPresent(_ -> Terminal.note("ROPEWALK_API_KEY is set, and wins over this login."));
        return ExitCode.DONE;
    }

    private Secret authorize(OAuth oauth) throws IOException {
        String state = randomWord();
        String verifier = randomWord();
        try (var callback = new Callback(state)) {
            String page = oauth.authorizationUrl(callback.url(), state, verifier);
            Terminal.note("Approve the login at\n" + page);
            prompts.listen(line -> isPasted(line, callback));
            if (noBrowser) {
                Terminal.note(
                        "A browser on another machine ends on a page that does not load. Paste its address here.");
            } else {
                Browser.open(page);
            }
            return oauth.redeem(callback.code(oauth.issuer(), timeout), callback.url(), verifier);
        }
    }

    private static boolean isPasted(String line, Callback callback) {
        boolean isAddress = line.contains("://");
        if (isAddress && !callback.offer(line)) {
            Terminal.note("That is not the address of this login, which starts with " + callback.url());
        }
        return isAddress || line.isBlank();
    }

    private Profile choosePlace(String name, ApiBase hub, Profile.Store where, JsonNode reachable) {
        Optional<String> wanted = env.given(project, "ROPEWALK_PROJECT");
        List<JsonNode> projects = reachable
                .valueStream()
                .filter(each ->
                        wanted.map(key -> HubClient.isProject(each, key)).orElse(true))
                .toList();
        if (projects.isEmpty()) {
            throw Problem.forbidden(
                    "You are not a member of " + wanted.orElse("any project") + ".", "Ask an admin to add you.");
        }
        List<String> organizations = projects.stream()
                .map(each -> each.path("organization").asString())
                .distinct()
                .toList();
        String chosen = prompts.choose("organization", env.given(organization, "ROPEWALK_ORGANIZATION"), organizations);
        List<String> keys = projects.stream()
                .filter(each -> each.path("organization").asString().equals(chosen))
                .map(each -> each.path("key").asString())
                .toList();
        if (keys.size() > 1) {
            Terminal.note("Choose one of " + String.join(", ", keys) + " with `ropewalk switch --project KEY`.");
        }
        return new Profile(name, hub.toString(), chosen, keys.size() == 1 ? keys.getFirst() : null, where);
    }

    private Profile replace(Optional<Profile> before, Profile made, Secret secret) {
        try {
            before.ifPresent(old -> LogoutCommand.revokeAndForget(profiles, old));
        } catch (Problem problem) {
            Terminal.note("The earlier login was not revoked. " + problem.getMessage());
        }
        profiles.saveSecret(made, secret);
        profiles.save(made);
        profiles.makeCurrent(made);
        return made;
    }

    private static String randomWord() {
        byte[] random = new byte[32];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }
}
