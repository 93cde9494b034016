package dev.ropewalk.core;

import static java.util.Objects.requireNonNullElse;

/** This build's version, from the jar's manifest. */
public final class Version {
    public static final String CURRENT =
            requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unpackaged");

    private Version() {}
}
