package dev.ropewalk.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HostConfigTest {
    static final ServerEntry BRIDGE = new ServerEntry.Stdio(
            List.of("/opt/a \"b\" é\\/ropewalk", "mcp"),
            Map.of("ROPEWALK_API_BASE", "https://hub.example.com/v1"),
            List.of("ROPEWALK_API_KEY"));

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Host.class)
    void everyHostReadsBackWhatWasWrittenForIt(Host host) throws IOException {
        for (ServerEntry entry : List.of(
                BRIDGE,
                new ServerEntry.Remote("https://hub.example.com/mcp", true),
                new ServerEntry.Remote("https://hub.example.com/v1/projects/main/mcp", false))) {
            String written = config(host, "").add(entry).after();
            assertThat(config(host, written).entry()).contains(entry);
            assertThat(config(host, written).add(entry).changesAnything()).isFalse();
            assertThat(config(host, config(host, written).remove().after()).entry())
                    .isEmpty();
        }
    }

    @Test
    void anyJsonFileGainsOneRunOfTextAndLosesItAgain() throws IOException {
        var random = new Random(7);
        for (int i = 0; i < 400; i++) {
            String servers = pick(random, "{}", "{~\"a\"~:~{\"args\":[],\"env\":{}}~}", "{~\"a\":{}~,~\"é😀\":{},~}");
            String members = pick(
                    random,
                    "\"mcpServers\"~:~" + servers,
                    "\"x\": [],~\"mcpServers\":" + servers + "~,~\"y\": \"}{//\"",
                    "\"projects\":{\"mcpServers\":{\"ropewalk\":1.10}}");
            var text = new StringBuilder(pick(random, "", "\uFEFF"));
            for (String part : ("~{~" + members + "~}~").split("~", -1)) {
                text.append(part).append(pick(random, "", " ", "\n\t", "\r\n  ", " // a, } b\n", "/* \"c\", */"));
            }
            assertRoundTrip(Host.GEMINI_CLI, text.toString());
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "model = 'x'",
                "# mine\r\nmodel = \"x\"  # why\r\n\r\n[mcp_servers.other]\r\ncommand = \"a\"\r\nargs = []\r\n",
                "[mcp_servers]\nother = { command = \"a\" }\n\n[projects.\"/a b\"]\ntrust_level = \"trusted\"\n\n"
            })
    void aTomlFileGainsOneRunOfTextAndLosesItAgain(String text) throws IOException {
        assertRoundTrip(Host.CODEX, text);
    }

    @Test
    void removalFindsTheEntryWhereTheHostHasMovedIt() throws IOException {
        String json =
                "{\"mcpServers\": {\"a\": {}, \"ropewalk\": {\"command\": \"/x/ropewalk\", \"args\": [\"mcp\"]}}}";
        assertThat(config(Host.CURSOR, json).remove().after()).isEqualTo("{\"mcpServers\": {\"a\": {}}}");
        String toml = """
                [mcp_servers.ropewalk]
                command = "/x/ropewalk"
                args = [
                  "mcp",
                ]
                [mcp_servers.ropewalk.env]
                A = "b"
                # about the next
                [tui]
                a = 1
                """;
        assertThat(config(Host.CODEX, toml).remove().after()).isEqualTo("# about the next\n[tui]\na = 1\n");
    }

    @Test
    void anotherServerOfOurNameIsNeitherReplacedNorRemoved() throws IOException {
        HostConfig config = config(Host.KIRO, "{\"mcpServers\": {\"ropewalk\": {\"command\": \"npx\"}}}");
        assertThatThrownBy(() -> config.add(BRIDGE)).hasMessageContaining("already has a different server");
        assertThatThrownBy(config::remove).hasMessageContaining("was not set up by this command");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"token\": sk-secret}", "[]", "{\"mcpServers\": []}", "{} {}", "{\"a\":1,\"a\":2}"})
    void aFileThatIsNotUnderstoodIsRefusedWithoutBeingQuoted(String text) {
        assertThatThrownBy(() -> config(Host.CURSOR, text))
                .isInstanceOf(Problem.class)
                .hasMessageNotContaining("sk-secret");
    }

    @Test
    void serversInAnInlineTomlTableAreRefused() {
        assertThatThrownBy(() -> config(Host.CODEX, "mcp_servers = {}\n").add(BRIDGE))
                .hasMessageContaining("cannot be edited safely");
    }

    private void assertRoundTrip(Host host, String original) throws IOException {
        String added = config(host, original).add(BRIDGE).after();
        int same = 0;
        while (same < original.length() && original.charAt(same) == added.charAt(same)) {
            same++;
        }
        assertThat(added).endsWith(original.substring(same));
        assertThat(config(host, added).entry()).contains(BRIDGE);
        assertThat(config(host, added).remove().after()).isEqualTo(original);
    }

    private HostConfig config(Host host, String text) throws IOException {
        return new HostConfig(host, Files.writeString(folder.resolve("config"), text));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
