package dev.ropewalk.cli;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Puts the hub's refusal, which names fields and operations, into the flags and commands that a person types. */
final class Rewording {
    private static final Pattern QUOTED = Pattern.compile("`([\\w.]+)(?:: true)?`(?: with kind `(\\w+)`)?");
    private static final Map<String, String> COMMANDS = Map.ofEntries(
            Map.entry("work.list", "task list"),
            Map.entry("work.search", "task list WORDS"),
            Map.entry("work.observe", "task show"),
            Map.entry("task.comment", "call task.comment"),
            Map.entry("workstreams.list", "call workstreams.list"),
            Map.entry("workstream.create", "call workstream.create"),
            Map.entry("command.inspect", "call command.inspect"),
            Map.entry("members.list", "member list"),
            Map.entry("keys.list", "key list"),
            Map.entry("key.revoke", "key revoke"),
            Map.entry("team_list", "team list"),
            Map.entry("team_get", "team show"),
            Map.entry("team.progress", "team show"),
            Map.entry("team_update", "call team_update"),
            Map.entry("team_trash", "team trash"),
            Map.entry("team.launch", "team launch"),
            Map.entry("project_get", "call project_get"),
            Map.entry("tree_list", "call tree_list"),
            Map.entry("file_glob", "code glob"),
            Map.entry("run_groups", "run list"),
            Map.entry("version_context", "eval version-context"),
            Map.entry("evaluation_results", "eval results"),
            Map.entry("managed_profile", "eval managed-profile"));

    private Rewording() {}

    static String message(Problem problem, CommandSpec command) {
        return problem.details().get("field") != null
                ? naming(Json.tree(problem.details().get("field")).asString(), problem.getMessage(), command)
                : problem.getMessage();
    }

    static String next(Problem problem, CommandSpec command) {
        return QUOTED.matcher(problem.next())
                .replaceAll(name -> COMMANDS.containsKey(name.group(1))
                        ? "`ropewalk " + COMMANDS.get(name.group(1)) + (name.group(2) == null ? "`" : " --kind $2`")
                        : typed(name.group(1), command)
                                .filter(typed -> typed.startsWith("--"))
                                .orElse("$0"));
    }

    /** The innermost part of the field's path that the command has a flag or a parameter for stands for all of it. */
    private static String naming(String field, String message, CommandSpec command) {
        return List.of(field.replaceAll("\\[\\d+]", "").split("\\.", -1)).reversed().stream()
                .flatMap(part -> typed(part, command).stream())
                .findFirst()
                .map(typed -> message.replace("`" + field + "`", typed))
                .orElse(message);
    }

    private static Optional<String> typed(String field, CommandSpec command) {
        return command.args().stream()
                .filter(argument -> fills(argument, field))
                .findFirst()
                .map(argument -> argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel());
    }

    /** A command's Java field, or its flag, is named after the field of the operation that it fills. */
    private static boolean fills(ArgSpec argument, String field) {
        return Stream.of(
                        argument.userObject() instanceof Field own ? own.getName() : "",
                        argument instanceof OptionSpec option ? option.longestName() : "")
                .anyMatch(name -> letters(name).equals(letters(field)));
    }

    private static String letters(String name) {
        return name.replaceAll("[-_]", "").toLowerCase(Locale.ROOT);
    }
}
