package dev.ropewalk.client;

import org.jspecify.annotations.Nullable;

/**
 * Which hub to call, as whom, and in which project.
 *
 * @param project absent when nothing names one, so that the hub is asked what the credential reaches
 * @param organization narrows that question
 */
public record Target(
        ApiBase base,
        Credential credential,
        @Nullable String project,
        @Nullable String organization) {

    /** Who will use the credential. An agent is never handed the owner's key. */
    public enum User {
        PERSON,
        AGENT
    }

    /** The first there is of: {@code ROPEWALK_API_KEY}, the chosen profile, the owner's key of this machine's hub. */
    public static Target find(Environment env, @Nullable String profileFlag, @Nullable String projectFlag, User user) {
        return new Choice(env, profileFlag, projectFlag).target(user);
    }
}
