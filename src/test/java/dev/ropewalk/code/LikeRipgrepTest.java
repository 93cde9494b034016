package dev.ropewalk.code;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.TestHub;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Seeded trees, patterns and globs, each put to the hub and to ripgrep. */
class LikeRipgrepTest {
    private static final String[] WORDS = {
        "foo",
        "Foo",
        "BAR",
        "bar_baz",
        "kiss",
        "\u212Ai\u017Fs",
        "été",
        "ÉTÉ",
        "日本語",
        "😀",
        "42",
        "x1",
        " ",
        "  ",
        "\t",
        "(",
        ".",
        "a-b"
    };
    private static final String[] ATOMS = {
        "foo",
        "Foo",
        "bar",
        "_baz",
        "kiss",
        "été",
        "日本",
        "本語",
        "😀",
        "42",
        "o",
        " ",
        ".",
        "\\.",
        "\\(",
        "[a-f]",
        "[^a-z]",
        "[0-9]",
        "[é語]",
        "\\p{Lu}",
        "(?i:bar)"
    };
    private static final String[] NAMES = {"a", "b", "src", "a.b", "a-b", ".hid", "x y"};
    private static final String[] GLOB_PARTS = {
        "*", "**", "a", "src", "?", "[ab]", "[!a]", "{a,src}", "a*", "*.py", "*.{py,c}", ".*", "f1?.*", "x y"
    };

    private final Random random = new Random(20_270_105);
    private final Api api = TestHub.shared(Db.SQLITE).newProject();
    private final Checkout checkout = Checkout.create();

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String some(int most, String separator, Supplier<String> part) {
        return Stream.generate(part).limit(1 + random.nextInt(most)).collect(Collectors.joining(separator));
    }

    /** In three pushes: two with enough ballast to get a segment of trigrams each, and one without. */
    private void pushTree() {
        for (int file = 0; file < 80; file++) {
            String ending = any("\n", "\n", "\r\n");
            String text = some(
                            file == 7 ? 9_000 : 8,
                            ending,
                            () -> random.nextInt(9) == 0 ? "" : some(5, "", () -> any(WORDS)))
                    + any(ending, "");
            byte[] bytes = switch (file % 20) {
                case 0 -> ("\uFEFF" + text).getBytes(UTF_8);
                case 1 -> ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE);
                case 2 -> text.getBytes(ISO_8859_1);
                case 3 -> new byte[0];
                default -> text.getBytes(UTF_8);
            };
            checkout.write(
                    (random.nextInt(6) == 0 ? "" : some(3, "/", () -> any(NAMES)) + "/") + "f" + file
                            + any(".py", ".c", ""),
                    bytes);
            if (file % 30 == 29 || file == 79) {
                checkout.commit(
                        "ballast", file == 79 ? "" : String.valueOf(file).repeat(600_000));
                checkout.push(api, "main");
            }
        }
    }

    private String pattern(int depth) {
        return some(
                3,
                "",
                () -> (depth > 0 && random.nextInt(4) == 0
                                ? "(" + some(3, "|", () -> pattern(depth - 1)) + ")"
                                : any(ATOMS))
                        + any("", "", "", "", "", "", "*", "+", "?", "{2}", "{0,2}"));
    }

    private List<String> ripgrep(String... arguments) {
        Checkout.Result result = checkout.run(
                Stream.of(List.of("rg", "--crlf", "-uu"), List.of(arguments), List.of("-g", "!.git", "--no-messages"))
                        .flatMap(List::stream)
                        .toArray(String[]::new));
        assertThat(result.exit()).as(result.output()).isLessThan(2);
        return result.output()
                .lines()
                .map(line -> line.replaceFirst("^\\./", ""))
                .toList();
    }

    @Test
    void theMatchingLinesAreRipgreps() {
        pushTree();
        int withMatches = 0;
        for (int round = 0; round < 200; round++) {
            String pattern = any("", "", "^") + any(ATOMS) + pattern(2) + any("", "", "$");
            boolean anyCase = random.nextInt(3) == 0;
            List<String> theirs = ripgrep("-n", anyCase ? "-i" : "-s", "-e", pattern, ".").stream()
                    .map(line -> line.replaceFirst("(?s)(:\\d+):.*", "$1"))
                    .toList();
            List<String> ours = Checkout.allPages(
                            api,
                            "code_grep",
                            "matches",
                            "pattern",
                            pattern,
                            "ignore_case",
                            anyCase,
                            "limit",
                            theirs.size() < 50 ? 7 : 1000)
                    .stream()
                    .map(match -> match.path("path").asString() + ":" + match.path("line"))
                    .toList();
            assertThat(ours.stream().sorted().toList())
                    .as("%s, any case: %s", pattern, anyCase)
                    .isEqualTo(theirs.stream().sorted().toList());
            assertThat(api.call("code_grep", "pattern", pattern, "ignore_case", anyCase, "mode", "count")
                            .path("total")
                            .asInt())
                    .isEqualTo(theirs.size());
            withMatches += theirs.isEmpty() ? 0 : 1;
        }
        assertThat(withMatches).isGreaterThan(50);
        for (String ascii : List.of("\\bfoo\\b", "\\Bbar", "\\w\\s+\\d", "^$", "^\\s*$", "\\Afoo")) {
            assertThat(api.call("code_grep", "pattern", ascii, "mode", "count")
                            .path("total")
                            .asInt())
                    .as(ascii)
                    .isPositive()
                    .isEqualTo(ripgrep("-n", "--no-unicode", "-e", ascii.replace("\\A", "^"), ".")
                            .size());
        }
    }

    @Test
    void theSelectedFilesAreRipgrepsAndTheTreeIsGits() {
        pushTree();
        int withFiles = 0;
        for (int round = 0; round < 200; round++) {
            String glob = any("", "", "", "/", "!") + some(3, "/", () -> any(GLOB_PARTS));
            List<String> theirs =
                    ripgrep("--files", "-g", glob).stream().sorted().toList();
            assertThat(Checkout.allPages(api, "file_glob", "paths", "pattern", glob, "limit", 30))
                    .as(glob)
                    .extracting(JsonNode::asString)
                    .isEqualTo(theirs);
            assertThat(Checkout.allPages(
                            api, "code_grep", "paths", "pattern", "foo", "glob", glob, "mode", "files", "limit", 9))
                    .as(glob)
                    .extracting(JsonNode::asString)
                    .isEqualTo(ripgrep("-l", "foo", "-g", glob, ".").stream()
                            .sorted()
                            .toList());
            withFiles += theirs.isEmpty() ? 0 : 1;
        }
        assertThat(withFiles).isGreaterThan(60);
        assertThat(Checkout.allPages(api, "tree_list", "entries", "depth", 9, "limit", 7))
                .extracting(entry -> entry.path("path").asString())
                .isEqualTo(checkout.git("ls-tree", "-rt", "--name-only", "HEAD")
                        .lines()
                        .toList());
        assertThat(Checkout.allPages(api, "code_grep", "paths", "pattern", "o", "path", "a", "mode", "files"))
                .extracting(JsonNode::asString)
                .isEqualTo(ripgrep("-l", "o", "a").stream().sorted().toList());
    }

    @Test
    void hostilePatternsAreAnsweredOrRefused() {
        String noise =
                random.ints(300_000, 'a', 'c').mapToObj(Character::toString).collect(Collectors.joining());
        Checkout.pushed(api, "a.txt", "a".repeat(100_000) + "\n" + noise + "\n" + noise + "a" + "b".repeat(30) + "7\n");
        Map.of(
                        "(a|b)*c",
                        0,
                        "(a+)+[c-z]",
                        0,
                        "(.*){30}\\d",
                        1,
                        "a[ab]{30}\\d",
                        1,
                        "(?i)\\x{1c80}",
                        0,
                        "(".repeat(900) + "7" + ")".repeat(900),
                        1)
                .forEach((pattern, lines) -> assertThat(api.call("code_grep", "pattern", pattern)
                                .path("total")
                                .asInt())
                        .as(pattern)
                        .isEqualTo(lines));
        for (String pattern :
                List.of("((a{1000}){1000}){1000}", "a{1000}".repeat(200), "(?<=a)b", "(a)\\1", "a\\nb", "(")) {
            api.refused("invalid_request", "code_grep", "pattern", pattern);
        }
        assertThat(api.call("file_glob", "pattern", "*a".repeat(400) + "{a,b}".repeat(30))
                        .path("paths"))
                .isEmpty();
    }
}
