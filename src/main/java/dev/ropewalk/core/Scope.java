package dev.ropewalk.core;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.stream.Collectors;

/** One thing that a credential may be allowed to do. */
public enum Scope {
    PROJECT_READ("project:read"),
    WORK_READ("work:read"),
    CODE_READ("code:read"),
    EXTERNAL_AGENTS_READ("external-agents:read"),
    TEAMS_READ("teams:read"),
    WORK_WRITE("work:write"),
    LOGS_READ("logs:read"),
    EXECUTABLE_INVOKE("executable:invoke"),
    CODE_WRITE("code:write"),
    EXTERNAL_AGENTS_WRITE("external-agents:write"),
    WORK_REVIEW("work:review"),
    WORK_PLAN("work:plan"),
    CHECKS_REPORT("checks:report"),
    TEAMS_WRITE("teams:write"),
    KEYS_READ("keys:read"),
    AUDIT_READ("audit:read"),
    TEAMS_LAUNCH("teams:launch"),
    ADMIN("admin");

    /** The scopes that an agent gets only when somebody names them. */
    public static final Set<Scope> BY_NAME_ONLY = Set.of(ADMIN, TEAMS_LAUNCH, AUDIT_READ, WORK_PLAN, CHECKS_REPORT);

    private static final Map<String, Scope> BY_TEXT =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(Scope::text, scope -> scope));

    private final String text;

    Scope(String text) {
        this.text = text;
    }

    @JsonValue
    public String text() {
        return text;
    }

    /** Reads scopes separated by spaces, as OAuth and the database write them. Unknown words grant nothing. */
    public static Set<Scope> parse(String words) {
        Set<Scope> scopes = EnumSet.noneOf(Scope.class);
        for (var tokens = new StringTokenizer(words); tokens.hasMoreTokens(); ) {
            Scope scope = BY_TEXT.get(tokens.nextToken());
            if (scope != null) {
                scopes.add(scope);
            }
        }
        return scopes;
    }

    /** The inverse of {@link #parse}. */
    public static String join(Collection<Scope> scopes) {
        return scopes.stream().distinct().sorted().map(Scope::text).collect(Collectors.joining(" "));
    }
}
