package dev.ropewalk.cli;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Puts the hub's refusal, which names fields and operations, into the flags and commands that a person types. */
final class Rewording {
    private static final Pattern QUOTED = Pattern.compile("(?<=`)[\\w.]+(?=`)");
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
            Map.entry("team.launch", "team launch"));

    private Rewording() {}

    static String message(Problem problem, CommandSpec command) {
        return problem.details().get("field") != null
                ? naming(Json.tree(problem.details().get("field")).asString(), problem.getMessage(), command)
                : problem.getMessage();
    }

    static String next(Problem problem) {
        return QUOTED.matcher(problem.next())
                .replaceAll(name -> Matcher.quoteReplacement(
                        COMMANDS.containsKey(name.group()) ? "ropewalk " + COMMANDS.get(name.group()) : name.group()));
    }

    /** The innermost part of the field's path that the command has a flag or a parameter for stands for all of it. */
    private static String naming(String field, String message, CommandSpec command) {
        return List.of(field.replaceAll("\\[\\d+]", "").split("\\.", -1)).reversed().stream()
                .flatMap(part -> command.args().stream().filter(argument -> fills(argument, part)))
                .findFirst()
                .map(argument -> argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel())
                .map(typed -> message.replace("`" + field + "`", typed))
                .orElse(message);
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
