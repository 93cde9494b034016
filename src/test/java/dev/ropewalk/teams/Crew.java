package dev.ropewalk.teams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Io;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A checkout, and a runner whose one agent runs the shell script that the test wrote for its task. */
public final class Crew {
    /** All that is on the runner's PATH, so that it can find no real agent. */
    private static final List<String> TOOLS = List.of(
            "git", "bwrap", "sh", "bash", "curl", "cat", "sleep", "grep", "sed", "sort", "env", "ls", "mkdir", "head",
            "setsid", "rm", "touch", "uniq");

    private static final String AGENT = """
            #!/bin/sh
            desk=${0%/*}
            me=${ROPEWALK_TASK:-$ROPEWALK_KIND}
            [ "$ROPEWALK_KIND" != review ] || me=review
            cat >"$desk/$me.prompt"
            echo "$ROPEWALK_API_KEY" >"$desk/$me.key"
            echo started >>"$desk/$me.starts"
            starts=$(grep -c . "$desk/$me.starts")
            call() { curl -sS -H "Authorization: Bearer $ROPEWALK_API_KEY" -d "{$2}" "$ROPEWALK_API_BASE/projects/$ROPEWALK_PROJECT/$1"; echo; }
            held() { call "$1" "\\"session_id\\": \\"$ROPEWALK_SESSION\\", \\"fence\\": $ROPEWALK_FENCE, $2"; }
            begin() { held execution.start "$(grep -o '"context_hash":"[0-9a-f]*"' "$desk/$me.prompt" | head -n 1)"; }
            deliver() {
                git add -A && git commit -q --allow-empty -m "Do $me" &&
                    held delivery.submit_and_request_review "\\"summary\\": \\"done\\", \\"head\\": \\"$(git rev-parse HEAD)\\""
            }
            if [ -f "$desk/$me.sh" ]; then . "$desk/$me.sh"; else . "$desk/any.sh"; fi
            """;

    public final Path home = Scratch.folder();
    public final Path repo = home.resolve("repo");
    private final Path desk = home.resolve("desk");
    private final Api owner;

    public Crew(Api owner) {
        this.owner = owner;
        write(repo.resolve("README"), "A repository.\n");
        git("init", "-q", "-b", "main");
        git("add", ".");
        git("commit", "-qm", "Start");
        write(desk.resolve("agent"), AGENT);
        assertThat(desk.resolve("agent").toFile().setExecutable(true)).isTrue();
        script("any", "echo $me >$me.txt; deliver");
        Path bin = Io.unchecked(() -> Files.createDirectories(home.resolve("bin")));
        for (String tool : TOOLS) {
            Path real = Files.exists(Path.of("/usr/bin", tool)) ? Path.of("/usr/bin", tool) : Path.of("/bin", tool);
            Io.unchecked(() -> Files.createSymbolicLink(bin.resolve(tool), real));
        }
    }

    public static Map<String, Object> member(String name, String role, String... labels) {
        return Map.of("name", name, "role", role, "runtime", "scripted", "labels", List.of(labels));
    }

    public static JsonNode context(Api api) {
        return api.call("app_get_connection_info").path("context");
    }

    /** Saves the draft {@code night}; by default it has one developer. */
    public static void draft(Api api, Map<?, ?>... members) {
        api.call(
                "team_create",
                "expectedContext",
                context(api),
                "runtimeSelectionVersion",
                1,
                "teamName",
                "night",
                "members",
                members.length == 0 ? List.of(member("dev", "developer")) : List.of(members));
    }

    /** What an agent does for that task, or for {@code plan}, {@code review}, {@code manage} or {@code any} task. */
    public void script(String name, String shell) {
        write(desk.resolve(name + ".sh"), shell + "\n");
    }

    public Jar jar() {
        return Jar.at(home)
                .with("PATH", home.resolve("bin").toString())
                .against(owner.base(), owner.key())
                .with("ROPEWALK_PROJECT", owner.project());
    }

    /** Starts a runner with those lines at the top of its file. */
    public Jar.Running runner(String... settings) {
        return runner(jar(), settings);
    }

    public Jar.Running runner(Jar jar, String... settings) {
        Path file = desk.resolve("runner.toml");
        write(file, String.join("\n", settings) + "\n[runtimes.scripted]\ncommand = ['./agent']\n");
        return jar.start("runner", "--repo", repo.toString(), "--config", file.toString());
    }

    /** A file that an agent left on the desk; empty if there is none yet. */
    public String read(String name) {
        return Files.exists(desk.resolve(name))
                ? Io.unchecked(() -> Files.readString(desk.resolve(name))).strip()
                : "";
    }

    public long starts(String name) {
        return read(name + ".starts").lines().count();
    }

    /** The attempts of that kind that have ended, oldest first. */
    public List<JsonNode> ended(String kind) {
        return owner.call("team.progress", "teamName", "night", "limit", 100)
                .path("attempts")
                .valueStream()
                .filter(attempt -> attempt.path("kind").asString().equals(kind))
                .toList()
                .reversed();
    }

    public void awaitOutcomes(String... outcomes) {
        Eventually.holds(() -> assertThat(ended("work"))
                .extracting(attempt -> attempt.path("outcome").asString())
                .as("%s", ended("work"))
                .containsExactlyInAnyOrder(outcomes));
    }

    public String transcript(JsonNode attempt) {
        return owner.call("attempt.get", "attempt_id", attempt.path("id"))
                .path("text")
                .asString();
    }

    /** Every process that works in one of the runner's folders. */
    public List<Long> processes() {
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::pid)
                .filter(pid -> {
                    try {
                        return Files.readSymbolicLink(Path.of("/proc/" + pid + "/cwd"))
                                .startsWith(home.resolve(".local/state"));
                    } catch (IOException gone) {
                        return false;
                    }
                })
                .toList();
    }

    public String git(String... arguments) {
        var builder = new ProcessBuilder(Stream.concat(
                        Stream.of("git", "-c", "user.name=dev", "-c", "user.email=dev@example.com"),
                        Stream.of(arguments))
                .toList());
        builder.directory(repo.toFile()).redirectErrorStream(true).environment().put("HOME", home.toString());
        return Io.unchecked(() -> {
            Process git = builder.start();
            String output = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
            assertThat(git.onExit().join().exitValue()).as(output).isZero();
            return output;
        });
    }

    public static void write(Path file, String text) {
        Io.unchecked(() -> Files.createDirectories(file.getParent()));
        Io.unchecked(() -> Files.writeString(file, text));
    }
}
