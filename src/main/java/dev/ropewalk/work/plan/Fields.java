package dev.ropewalk.work.plan;

import dev.ropewalk.core.Arg;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Contract;
import dev.ropewalk.work.Dependency;
import dev.ropewalk.work.RepoPaths;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a task beside its title, as a caller gives them. */
public record Fields(
        @Arg(value = "Markdown.", max = Contract.MOST_BYTES) @Nullable
        String description,

        @Arg(value = "What must be true when it is done.", max = 10_000, items = 200) @Nullable
        List<String> acceptance,

        @Arg(value = "Named texts that whoever takes it must read.", max = Contract.MOST_BYTES) @Nullable
        Map<String, String> specs,

        @Arg(value = RepoPaths.DOC, max = 500, items = 200) @Nullable
        List<String> paths,

        @Arg(value = "Checks that its delivery must meet, beside the project's.", hint = Check.HINT, items = 20)
        @Nullable
        List<Check> checks,

        @Arg(value = "0 is first; 2 by default.", hint = "0 first, default 2", max = 1_000) @Nullable
        Integer priority,

        @Arg(max = 100, items = 50) @Nullable List<String> labels,
        @Nullable String workstream,

        @Arg(value = "The task of which it is a part, and which waits for it.", orNumber = true) @Nullable
        String parent,

        @Arg(value = "The tasks that it waits for.", items = Dependency.MOST, orNumber = true) @Nullable
        List<String> dependsOn) {
    public static final int TITLE = 500;
}
