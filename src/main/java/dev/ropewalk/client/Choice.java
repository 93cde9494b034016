package dev.ropewalk.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the flags, the variables and the saved files choose. A saved credential is only paired with its own hub. */
public record Choice(
        Environment env,
        @Nullable String profileFlag,
        @Nullable String projectFlag) {

    public Optional<String> key() {
        return env.get("ROPEWALK_API_KEY");
    }

    public ApiBase base() {
        return namedBase()
                .or(() -> profile().map(Profile::base))
                .or(() -> localHub().map(LocalHub::base))
                .orElse(ApiBase.DEFAULT);
    }

    public Optional<String> namedProject() {
        return env.given(projectFlag, "ROPEWALK_PROJECT");
    }

    public Optional<Profile> profile() {
        if (isFullyGiven()) {
            return Optional.empty();
        }
        var profiles = new Profiles(env);
        Optional<Profile> named = profiles.named(profileFlag);
        if (named.isPresent() && !isWanted(named.get().base())) {
            throw Failures.misconfigured(
                    "The profile " + named.get().name() + " belongs to "
                            + named.get().base() + ", but ROPEWALK_API_BASE names another hub.",
                    "Unset ROPEWALK_API_BASE, or log in to that hub under another profile.");
        }
        return named.or(() -> profiles.current().filter(current -> isWanted(current.base())));
    }

    public Optional<LocalHub> localHub() {
        return LocalHub.find(env).filter(hub -> isWanted(hub.base()));
    }

    public Target target(Target.User user) {
        String project = namedProject().orElse(null);
        Optional<String> organization = env.get("ROPEWALK_ORGANIZATION");
        if (key().isPresent()) {
            var credential = new Credential.Key(key().get(), "ROPEWALK_API_KEY");
            return new Target(base(), credential, project, organization.orElse(null));
        }
        Profile profile = profile().orElse(null);
        if (profile != null) {
            return new Target(
                    profile.base(),
                    new SavedCredential(new Profiles(env), profile),
                    project != null || organization.isPresent() ? project : profile.project(),
                    organization.orElse(profile.organization()));
        }
        LocalHub hub = user == Target.User.PERSON ? localHub().orElse(null) : null;
        if (hub != null) {
            return new Target(hub.base(), hub.ownerKey(), project != null ? project : hub.project(), null);
        }
        throw Failures.signedOut(
                "There is no credential for " + base() + ".",
                "Run `ropewalk login URL` or set ROPEWALK_API_KEY. On the hub's own machine, "
                        + (user == Target.User.PERSON
                                ? "run `ropewalk serve` first, with the same ROPEWALK_DATA."
                                : "`ropewalk configure agent-toolkit` gives an agent a key of its own."));
    }

    /** A key and an address need no file, and so not even a home directory. */
    private boolean isFullyGiven() {
        return key().isPresent() && namedBase().isPresent();
    }

    private Optional<ApiBase> namedBase() {
        return env.get("ROPEWALK_API_BASE").map(ApiBase::parse);
    }

    private boolean isWanted(ApiBase issuer) {
        return namedBase().map(issuer::equals).orElse(true);
    }
}
