package dev.ropewalk.core;

/** How a member's credential came to be. */
public enum CredentialKind {
    KEY,
    CONNECTOR,
    ATTEMPT,
    LOGIN,
    BROWSER;

    /** Whether a person holds it, having signed in. No key or connector ever counts as its person. */
    public boolean isPersonal() {
        return this == LOGIN || this == BROWSER;
    }
}
