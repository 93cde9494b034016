package dev.ropewalk.access;

import dev.ropewalk.core.Scope;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** The most that a member's credentials can do in one project. */
public enum Role {
    READER,
    AUDITOR,
    DEVELOPER,
    REVIEWER,
    MAINTAINER,
    ADMIN;

    /** A new set, which the caller may change. Scopes are declared in the order in which roles gain them. */
    public Set<Scope> scopes() {
        Set<Scope> scopes = EnumSet.range(
                Scope.PROJECT_READ,
                switch (this) {
                    case READER, AUDITOR -> Scope.TEAMS_READ;
                    case DEVELOPER -> Scope.EXTERNAL_AGENTS_WRITE;
                    case REVIEWER -> Scope.WORK_REVIEW;
                    case MAINTAINER -> Scope.KEYS_READ;
                    case ADMIN -> Scope.ADMIN;
                });
        if (this == AUDITOR) {
            scopes.add(Scope.AUDIT_READ);
        }
        return scopes;
    }

    /** What an agent of such a member gets unless somebody names more. */
    public Set<Scope> agentScopes() {
        Set<Scope> scopes = scopes();
        scopes.removeAll(Scope.BY_NAME_ONLY);
        return scopes;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
