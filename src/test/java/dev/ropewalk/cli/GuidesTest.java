package dev.ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.UnmatchedArgumentException;

/** The commands of the README, the manual and the examples, taken from their Markdown. */
class GuidesTest {
    private static final Pattern CALL = Pattern.compile("(?s)(?:\\w+=\\S+ )*(?:\\./)?ropewalk (.*)");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^\\s\\\\]+)");

    /** What a page's reader is taken to have, beside a running hub. */
    private static final Map<String, String> GIVEN = Map.of(
            "docs/api.md", "export ROPEWALK_API_KEY=$(cat ~/.local/share/ropewalk/owner.key)",
            "docs/work.md", "ropewalk import examples/shortener",
            "docs/evals.md", "seq 24 | sed 's/.*/{\"case\": &, \"output\": \"60\"}/' >results.jsonl");

    static Stream<Guide> guides() {
        return Guide.all().filter(guide -> !guide.toRun().isEmpty());
    }

    @ParameterizedTest
    @MethodSource("guides")
    void aGuidesCommandsSucceedInTheirOrder(Guide guide, @TempDir Path home) {
        try (var reader = new Reader(home)) {
            if (guide.toRun().stream().noneMatch(command -> command.matches("(\\./)?ropewalk serve.*"))) {
                reader.type("ropewalk serve");
            }
            Optional.ofNullable(GIVEN.get(guide.name())).ifPresent(reader::type);
            guide.toRun().forEach(reader::type);
        }
    }

    @Test
    void aCommandThatIsNotRunIsStillOneThatRopewalkTakes() {
        List<String> calls = calls(Guide.all().flatMap(guide -> guide.exempt().stream()));
        assertThat(calls)
                .isNotEmpty()
                .allSatisfy(call -> assertThat(mistakeIn(call)).isNull());
    }

    @Test
    void aCommandInASentenceMayLackArgumentsButHasNoUnknownOne() {
        List<String> calls = calls(Guide.all().flatMap(guide -> guide.mentioned().stream()));
        assertThat(calls).isNotEmpty().noneMatch(call -> mistakeIn(call) instanceof UnmatchedArgumentException);
    }

    private static List<String> calls(Stream<String> commands) {
        return commands.map(CALL::matcher)
                .filter(Matcher::matches)
                .map(call -> call.group(1))
                .toList();
    }

    private static Throwable mistakeIn(String call) {
        String[] words = WORD.matcher(call)
                .results()
                .takeWhile(word -> !word.group().matches("[#>|&].*|…"))
                .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                .toArray(String[]::new);
        return catchThrowable(
                () -> Main.commandLine(words.length == 0 ? "" : words[0]).parseArgs(words));
    }
}
