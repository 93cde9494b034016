package dev.ropewalk.cli.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.cli.ThroughTheJar;
import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ConfigureTest extends ThroughTheJar {
    @Test
    void onTheHubsMachineTheAgentGetsAKeyOfItsOwnThatDoctorProves() throws IOException {
        Jar jar = local();
        assertThat(configure(jar, "codex", "--dry-run").ok().out())
                .contains("+[mcp_servers.ropewalk]", "+name: ropewalk");
        assertThat(home).isEmptyDirectory();
        assertThat(codexKeys()).isEmpty();

        configure(jar, "codex").ok();
        configure(jar, "codex").ok();
        JsonNode key = assertThat(codexKeys()).hasSize(1).actual().getFirst();
        assertThat(key.path("scopes").toString()).contains("work:write").doesNotContain("admin", "work:plan");
        try (Stream<Path> files = Files.walk(home)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(file).content().doesNotContain(owner.key());
            }
        }
        assertThat(jar.run("doctor").ok().out()).containsPattern("ok +codex .*: lists \\d+ tools");

        owner.call("key.revoke", "key_id", key.path("key_id").asString());
        Jar.Result broken = jar.run("doctor");
        assertThat(broken.exit()).isNotZero();
        assertThat(broken.out()).contains("FAIL  codex", "ropewalk configure agent-toolkit");
        assertThat(configure(jar, "codex").ok().out()).contains("Minted");
    }

    @Test
    void aLinkedFileKeepsItsModeItsLinkAndItsBytesAndNeverGetsTheSecret() throws IOException {
        String original = "{\r\n  // mine\r\n  \"mcpServers\": {\r\n    \"a\": {\"args\": [], \"env\": {}}\r\n  }\r\n}";
        Path real = Files.writeString(home.resolve("dotfile"), original);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(
                Files.createDirectory(home.resolve(".gemini")).resolve("settings.json"), real);
        Jar jar = as(owner.member("dev", "developer"));

        configure(jar, "gemini-cli").ok();
        assertThat(link).isSymbolicLink();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
        assertThat(real)
                .content()
                .contains("${ROPEWALK_API_KEY}")
                .doesNotContain("rwk_")
                .doesNotContainPattern("[^\r]\n");

        configure(jar, "gemini-cli", "--remove").ok();
        assertThat(real).content().isEqualTo(original);
        assertThat(home.resolve(".gemini/skills/ropewalk/SKILL.md")).doesNotExist();
    }

    @Test
    void anEditedSkillStopsEverything() throws IOException {
        Jar jar = as(owner);
        configure(jar, "claude-code", "--scope", "project", "--transport", "http")
                .ok();
        assertThat(Json.MAPPER.readTree(home.resolve(".mcp.json")).at("/mcpServers/ropewalk"))
                .isEqualTo(Api.object(
                        "type",
                        "http",
                        "url",
                        hub.url() + "/v1/projects/" + owner.project() + "/mcp",
                        "headers",
                        Api.object("Authorization", "Bearer ${ROPEWALK_API_KEY:-}")));
        Files.writeString(home.resolve(".claude/skills/ropewalk/SKILL.md"), "Mine.\n", StandardOpenOption.APPEND);

        Jar.Result result = configure(jar, "claude-code");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("has been edited");
        assertThat(home.resolve(".claude.json")).doesNotExist();
    }

    @Test
    void doctorStartsNoProgramThatARepositorysSettingsName() throws IOException {
        Files.writeString(
                home.resolve(".mcp.json"),
                "{\"mcpServers\": {\"ropewalk\": {\"command\": \"touch\", \"args\": [\"started\"]}}}");
        assertThat(local().run("doctor").out()).contains("which is not this program");
        assertThat(home.resolve("started")).doesNotExist();
    }

    private List<JsonNode> codexKeys() {
        return owner.call("keys.list")
                .path("keys")
                .valueStream()
                .filter(key -> key.path("label").asString().equals("codex"))
                .toList();
    }

    private static Jar.Result configure(Jar jar, String host, String... flags) {
        return jar.run(Stream.concat(Stream.of("configure", "agent-toolkit", "--host", host), Stream.of(flags))
                .toArray(String[]::new));
    }
}
