package dev.ropewalk.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import tools.jackson.databind.JsonNode;

/** Handlers that misbehave, on a hub of the test's own user and, if that is root, on an ordinary user's too. */
class ConfinementTest {
    private static final String[] HANDLERS = {
        "executables/loop.sh",
        "setsid sleep 86399 & trap '' TERM; while :; do :; done",
        "executables/leave.sh",
        "setsid sleep 86399 & echo left",
        "executables/fork.py",
        """
            import os, time
            for made in range(300):
                try:
                    if os.fork() == 0:
                        time.sleep(5); os._exit(0)
                except OSError:
                    break
            print(made)""",
        "executables/flood.sh",
        "yes",
        "executables/flood-log.sh",
        "yes >&2",
        "executables/eat.py",
        "print(len(b'x' * 700_000_000))",
        "executables/eat-together.py",
        """
        import os, time
        os.fork(); os.fork()
        held = b'x' * 160_000_000
        time.sleep(20)""",
        "executables/park.py",
        """
        import ctypes, mmap, os
        libc = ctypes.CDLL(None)
        def works(make):
            try: return make() != -1
            except OSError: return False
        file = open('/tmp/shared', 'w+b'); file.truncate(4096)
        print([name for name, make in {
            'memfd': lambda: os.memfd_create('parked'),
            'shm': lambda: libc.shmget(0, 4096, 0o1600),
            'sem': lambda: libc.semget(0, 1, 0o1600),
            'msg': lambda: libc.msgget(0, 0o1600),
            'anonymous': lambda: mmap.mmap(-1, 4096),
            'zero': lambda: mmap.mmap(os.open('/dev/zero', os.O_RDWR), 4096),
            'private': lambda: mmap.mmap(-1, 4096, mmap.MAP_PRIVATE),
            'tmp': lambda: mmap.mmap(file.fileno(), 4096)}.items() if works(make)])""",
        "executables/write.sh",
        """
            for file in new executables/write.sh /new /usr/new /dev/shm/new; do echo x > $file && echo wrote $file; done
            ls /tmp; head -c 70000000 /dev/zero > /tmp/big; wc -c < /tmp/big""",
        "executables/look.py",
        """
            import os, socket, sys
            print(os.path.exists(sys.argv[1]), any('ROPEWALK' in name for name in os.environ),
                  socket.socket().connect_ex(('127.0.0.1', int(sys.argv[2]))) == 0)"""
    };

    static Stream<Boolean> asAnotherUser() throws IOException {
        return Files.getAttribute(Scratch.folder(), "unix:uid").equals(0) ? Stream.of(false, true) : Stream.of(false);
    }

    @ParameterizedTest(name = "as another user: {0}")
    @org.junit.jupiter.params.provider.MethodSource("asAnotherUser")
    void handlersAreStoppedOrRefusedAndTheHubGoesOnAnswering(boolean another, @TempDir Path home) throws Exception {
        Jar jar = Jar.at(home).with("ROPEWALK_PORT", "0");
        ProcessBuilder serve = jar.command("serve");
        if (another) {
            Files.setAttribute(home, "unix:uid", 65_532);
            List<String> words = serve.command();
            words.set(
                    words.indexOf(Jar.FILE.toString()),
                    Files.copy(Jar.FILE, home.resolve("copy.jar")).toString());
            words.addAll(0, List.of("setpriv", "--reuid=65532", "--regid=65532", "--clear-groups"));
        }
        try (Jar.Running running = start(serve, home)) {
            Api api = owner(jar, running);
            Checkout.pushed(api, HANDLERS);
            limitsHold(api);

            Object[] look = {
                "name",
                "look",
                "args",
                List.of(jar.data().toString(), "" + api.base().getPort())
            };
            assertThat(api.call("executable_run", look).path("stdout").asString())
                    .isEqualTo("False False False\n");
            api.call("repository.update", "handler_network", true);
            assertThat(api.call("executable_run", look).path("stdout").asString())
                    .isEqualTo("False False True\n");

            var loop = CompletableFuture.supplyAsync(
                    () -> api.call("executable_run", "name", "loop", "timeout_seconds", 2));
            Eventually.holds(() -> assertThat(sleepers()).isOne());
            assertThat(api.call("code_grep", "pattern", "setsid").path("total").asInt())
                    .isEqualTo(2);
            assertThat(loop.join().path("timed_out").asBoolean()).isTrue();
            assertThat(run(api, "leave").path("stdout").asString()).isEqualTo("left\n");
            Eventually.holds(() -> assertThat(sleepers()).isZero());
            running.stop();
        }
    }

    @Test
    void withoutAWorkingSandboxNothingRuns(@TempDir Path home) throws IOException {
        Jar jar = Jar.at(home).with("ROPEWALK_PORT", "0");
        ProcessBuilder serve = jar.command("serve");
        serve.command()
                .addAll(
                        0,
                        List.of(
                                "bwrap",
                                "--die-with-parent",
                                "--dev-bind",
                                "/",
                                "/",
                                "--ro-bind",
                                "/dev/null",
                                "/usr/bin/bwrap"));
        try (Jar.Running running = start(serve, home)) {
            Api api = owner(jar, running);
            Checkout.pushed(api, "executables/touch.sh", "touch " + home.resolve("ran"));
            assertThat(api.refused("sandbox_unavailable", "executable_run", "name", "touch")
                            .path("next")
                            .asString())
                    .contains("bubblewrap");
            assertThat(home.resolve("ran")).doesNotExist();
            running.process().descendants().forEach(ProcessHandle::destroy);
            running.finish();
        }
    }

    private static Jar.Running start(ProcessBuilder serve, Path home) throws IOException {
        Path out = home.resolve("out");
        Path err = home.resolve("err");
        return new Jar.Running(
                serve.redirectOutput(out.toFile()).redirectError(err.toFile()).start(), out, err);
    }

    private static Api owner(Jar jar, Jar.Running hub) throws IOException {
        URI url = URI.create(hub.await("(?<=serving at )\\S+(?=\\s)"));
        return new Api(
                url, "main", Files.readString(jar.data().resolve("owner.key")).strip());
    }

    private static void limitsHold(Api api) {
        assertThat(Integer.parseInt(run(api, "fork").path("stdout").asString().strip()))
                .isBetween(30, 64);
        assertThat(run(api, "flood").path("stopped").asString()).isEqualTo("output");
        assertThat(Json.bytes(run(api, "flood"))).hasSizeLessThan(Limits.REPLY_BYTES);
        assertThat(run(api, "flood-log").path("stopped").asString()).isEqualTo("output");
        assertThat(api.call("logs_get", "log_id", run(api, "eat").path("log_id"))
                        .path("stderr")
                        .asString())
                .contains("MemoryError");
        assertThat(run(api, "eat-together").path("stopped").asString()).isEqualTo("memory");
        assertThat(run(api, "park").path("stdout").asString()).isEqualTo("['private', 'tmp']\n");
        for (int again = 0; again < 2; again++) {
            assertThat(run(api, "write").path("stdout").asString()).isEqualTo((64 << 20) + "\n");
        }
    }

    private static JsonNode run(Api api, String name) {
        return api.call("executable_run", "name", name);
    }

    private static long sleepers() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").endsWith("sleep 86399"))
                .count();
    }
}
