package dev.ropewalk.client;

import dev.ropewalk.core.Problem;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A profile's secret. A login's tokens are refreshed as they run out, by one process at a time. */
final class SavedCredential implements Credential {
    private final Profiles profiles;
    private final Profile profile;
    private @Nullable Secret held;

    SavedCredential(Profiles profiles, Profile profile) {
        this.profiles = profiles;
        this.profile = profile;
    }

    @Override
    public synchronized String bearer() {
        if (held == null) {
            held = load();
        }
        if (held.expiresSoon()) {
            held = successor(held.bearer());
        }
        return held.bearer();
    }

    @Override
    public synchronized boolean renew(String refused) {
        held = successor(refused);
        return !held.bearer().equals(refused);
    }

    @Override
    public String source() {
        return "profile " + profile.name();
    }

    /** On a thread of its own, because a cancelled call must not lose the only copy of a rotated token. */
    private Secret successor(String spent) {
        try {
            return CompletableFuture.supplyAsync(
                            () -> profiles.alone(profile.name(), () -> refreshed(spent)), Thread::startVirtualThread)
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Problem problem ? problem : e;
        }
    }

    private Secret refreshed(String spent) {
        // A refresh token is good once, and another process may have used it while this one waited.
        Secret saved = load();
        if (saved.refreshToken() == null || (!saved.bearer().equals(spent) && !saved.expiresSoon())) {
            return saved;
        }
        Secret fresh = OAuth.of(profile.base()).refresh(saved.refreshToken());
        profiles.saveSecret(profile, fresh);
        return fresh;
    }

    private Secret load() {
        return profiles.secret(profile)
                .filter(secret -> ApiBase.parse(secret.issuer()).equals(profile.base()))
                .orElseThrow(() -> Failures.signedOut(
                        "The profile " + profile.name() + " has no credential for " + profile.base() + ".",
                        "Run `ropewalk login --profile " + profile.name() + "`."));
    }
}
