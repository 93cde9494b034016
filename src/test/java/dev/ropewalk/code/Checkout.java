package dev.ropewalk.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Io;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Scratch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A working copy that the real git keeps, and pushes to a hub. */
record Checkout(Path folder) {
    record Result(int exit, String output) {}

    static Checkout create() {
        Checkout checkout = new Checkout(Scratch.folder());
        checkout.git("init", "-q", "-b", "main");
        return checkout;
    }

    static Checkout cloneOf(Api api) {
        Checkout checkout = new Checkout(Scratch.folder());
        checkout.git("clone", "-q", url(api), ".");
        return checkout;
    }

    /** A checkout with those names and texts on its main branch, which the hub has too. */
    static Checkout pushed(Api api, String... files) {
        Checkout checkout = create();
        checkout.commit(files);
        checkout.push(api, "main");
        return checkout;
    }

    static String url(Api api) {
        return "http://git:" + api.key() + "@" + api.base().getAuthority() + "/v1/projects/" + api.project() + "/git";
    }

    void write(String path, byte[] bytes) {
        Io.unchecked(() -> Files.createDirectories(folder.resolve(path).getParent()));
        Io.unchecked(() -> Files.write(folder.resolve(path), bytes));
    }

    /** Writes files, given as name and text in turn, commits all there is, and returns the commit. */
    String commit(String... files) {
        for (int i = 0; i < files.length; i += 2) {
            write(files[i], files[i + 1].getBytes(UTF_8));
        }
        git("add", "-Af");
        git("commit", "-q", "--allow-empty", "-m", "Change");
        return git("rev-parse", "HEAD");
    }

    void push(Api api, String refspec) {
        git("push", "-q", url(api), refspec);
    }

    Result tryPush(Api api, String refspec) {
        return run("git", "push", url(api), refspec);
    }

    String git(String... arguments) {
        Result result =
                run(Stream.concat(Stream.of("git"), Stream.of(arguments)).toArray(String[]::new));
        assertThat(result.exit()).as(result.output()).isZero();
        return result.output().strip();
    }

    Result run(String... command) {
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        System.getenv("PATH"),
                        "GIT_CONFIG_NOSYSTEM",
                        "1",
                        "GIT_TERMINAL_PROMPT",
                        "0",
                        "GIT_AUTHOR_NAME",
                        "dev",
                        "GIT_COMMITTER_NAME",
                        "dev",
                        "EMAIL",
                        "dev@example.com"));
        return Io.unchecked(() -> {
            Process process = builder.start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.onExit().join().exitValue(), output);
        });
    }

    /** The items of one field, through all the pages of a list. */
    static List<JsonNode> allPages(Api api, String operation, String field, Object... arguments) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = null;
        do {
            JsonNode page = api.call(
                    operation,
                    Stream.concat(Stream.of(arguments), Stream.of("cursor", cursor))
                            .toArray());
            page.path(field).forEach(items::add);
            cursor = page.path("next_cursor").asString(null);
        } while (cursor != null);
        return items;
    }
}
