package dev.ropewalk.cli.account;

import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.cli.Main;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.ApiBase;
import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.OAuth;
import dev.ropewalk.client.Profile;
import dev.ropewalk.client.Profiles;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "logout",
        description = "Revoke a login at its hub, then delete it here.",
        footerHeading = Main.EXAMPLES,
        footer = {"  ropewalk logout", "  ropewalk logout --profile work"})
public final class LogoutCommand implements Callable<Integer> {
    @Option(names = "--profile", paramLabel = "NAME", description = "The login, if not the current one.")
    @Nullable
    String profile;

    @Override
    public Integer call() {
        var profiles = new Profiles(Environment.ofProcess());
        Profile chosen = profiles.named(profile)
                .or(profiles::current)
                .orElseThrow(() ->
                        Failures.misconfigured("You are not logged in.", "`ropewalk switch` lists the profiles."));
        Terminal.print(profiles.alone(chosen.name(), () -> {
            revokeAndForget(profiles, chosen);
            profiles.delete(chosen);
            return "Deleted the profile " + chosen.name();
        }));
        return ExitCode.DONE;
    }

    /** If the hub cannot be reached, the secret stays, so that it can still be revoked later. */
    static void revokeAndForget(Profiles profiles, Profile profile) {
        profiles.secret(profile).ifPresent(secret -> {
            if (secret.refreshToken() == null) {
                Terminal.note("It held an agent key, which stays valid until `ropewalk key revoke`.");
            } else {
                OAuth.of(ApiBase.parse(secret.issuer())).revoke(secret);
            }
        });
        profiles.deleteSecret(profile);
    }
}
