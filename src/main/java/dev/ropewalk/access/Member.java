package dev.ropewalk.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A person, as a member of one project.
 *
 * @param workstreams the only workstreams that they may see; empty for all
 */
public record Member(String id, String name, @Nullable String email, Role role, List<String> workstreams) {
    public static final String DOC = "A member's id, name or e-mail address.";

    public boolean sees(@Nullable String workstream) {
        return workstreams.isEmpty() || (workstream != null && workstreams.contains(workstream));
    }

    boolean isCalled(String text) {
        return id.equals(text) || name.equalsIgnoreCase(text) || text.equalsIgnoreCase(email);
    }
}
