package dev.ropewalk.teams;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A member of a team. The patterns keep each word that reaches a command line from being read as a flag. */
public record Teammate(
        @Arg(max = 64) String name,

        @Arg(
                value = "`lead` plans a goal and `reviewer` looks over deliveries; any other takes tasks.",
                hint = "lead plans, reviewer looks over, any other takes tasks",
                max = 100)
        String role,

        @Arg(
                value = RUNTIME_DOC,
                hint = "claude-code, codex, gemini-cli, opencode or a runner's own",
                pattern = RUNTIME)
        String runtime,

        @Arg(
                value = "A model's name, which begins with a letter or digit and has no spaces.",
                pattern = "[A-Za-z0-9][\\w.:/@\\[\\]-]*")
        @Nullable
        String model,

        @Arg(value = "One lower-case word, such as `high`.", pattern = "[a-z]{1,20}") @Nullable
        String effort,

        @Arg(value = "Instructions for this member.", hint = "Instructions", max = 8_000) @Nullable
        String workflow,

        @Arg(
                value = "It takes only tasks that have one of these.",
                hint = "Takes only tasks with one",
                max = 100,
                items = 20)
        @Nullable
        List<String> labels) {
    public static final String RUNTIME = "[a-z0-9][a-z0-9-]{0,63}";
    public static final String RUNTIME_DOC =
            "A name that a runner offers, such as `claude-code`: lower-case letters, digits and dashes.";

    public boolean hasRole(String word) {
        return role.strip().equalsIgnoreCase(word);
    }

    public boolean reviews() {
        return hasRole("reviewer");
    }

    public List<String> wanted() {
        return requireNonNullElse(labels, List.of());
    }

    public boolean matches(List<String> taskLabels) {
        return wanted().isEmpty() || !Collections.disjoint(wanted(), taskLabels);
    }
}
