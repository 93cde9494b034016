package dev.ropewalk.teams;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.ropewalk.core.Arg;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A team as it was described. */
public record Team(
        @JsonProperty("teamName") String name,
        State state,
        long revision,
        @Nullable String description,
        @JsonProperty("leadInstructions") @Nullable String leadInstructions,
        List<Teammate> members) {
    public static final String NAME = "[a-z0-9][a-z0-9-]{0,127}";
    public static final String NAME_DOC = "Up to 128 lower-case letters, digits and dashes, and no dash first.";

    public enum State {
        DRAFT,
        RUNNING,
        STOPPED,
        TRASHED
    }

    /** The input of an operation that takes only a team. */
    public record Ref(
            @JsonProperty("teamName") @Arg(value = NAME_DOC, pattern = NAME)
            String name) {}

    public record Reply(Team team) {}

    /** The member whose role is {@code lead}, or else the first. */
    public Teammate lead() {
        return members.stream()
                .filter(member -> member.hasRole("lead"))
                .findFirst()
                .orElse(members.getFirst());
    }

    /** Those who take tasks. */
    public List<Teammate> workers() {
        return members.stream().filter(member -> !member.reviews()).toList();
    }
}
