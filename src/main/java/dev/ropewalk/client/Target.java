package dev.ropewalk.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which hub to call, as whom, and in which project.
 *
 * @param project absent when nothing names one, so that the hub is asked what the credential reaches
 */
public record Target(
        ApiBase base, Credential credential, @Nullable String project) {

    /** Who will use the credential. An agent is never handed the owner's key. */
    public enum User {
        PERSON,
        AGENT
    }

    /** The first there is of: {@code ROPEWALK_API_KEY}, the chosen profile, the owner's key of this machine's hub. */
    public static Target find(Environment env, @Nullable String profileFlag, @Nullable String projectFlag, User user) {
        Optional<ApiBase> named = env.get("ROPEWALK_API_BASE").map(ApiBase::parse);
        Optional<String> project = Optional.ofNullable(projectFlag).or(() -> env.get("ROPEWALK_PROJECT"));
        Optional<String> key = env.get("ROPEWALK_API_KEY");
        if (key.isPresent()) {
            var credential = new Credential.Key(key.get(), "ROPEWALK_API_KEY");
            return new Target(named.orElseGet(() -> usualHub(env)), credential, project.orElse(null));
        }
        Optional<LocalHub> local = LocalHub.find(env).filter(hub -> isWanted(named, hub.base()));
        if (user == User.PERSON && local.isPresent()) {
            LocalHub hub = local.get();
            return new Target(hub.base(), hub.ownerKey(), project.orElse(hub.project()));
        }
        throw Failures.signedOut(
                "There is no credential for " + named.map(ApiBase::toString).orElse("a hub") + ".",
                "Set ROPEWALK_API_KEY and ROPEWALK_API_BASE, or start a hub here with `ropewalk serve`.");
    }

    private static ApiBase usualHub(Environment env) {
        return LocalHub.find(env).map(LocalHub::base).orElse(ApiBase.DEFAULT);
    }

    private static boolean isWanted(Optional<ApiBase> named, ApiBase issuer) {
        return named.map(issuer::equals).orElse(true);
    }
}
