package dev.ropewalk.runner.process;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Starts processes that die with the runner, and that inherit none of its credentials. On Linux each has its own
 * process namespace, in which the hub's data and the saved profiles look empty.
 */
public final class Enclosure {
    private static final Pattern WITHHELD =
            Pattern.compile("ROPEWALK_.*|DBUS_SESSION_BUS_ADDRESS|GIT_(DIR|WORK_TREE|INDEX_FILE)");
    private static final Pattern SECRET_NAME = Pattern.compile("(?i).*(KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL)S?(_.*)?");
    private static final int SHORTEST_SECRET = 12;
    private static final boolean ROOT = System.getProperty("user.name").equals("root");

    /** Without a namespace, a process group and a watcher stand in. A process that leaves the group escapes them. */
    private static final String WATCHED = """
            set -m
            "$@" <&0 & job=$!
            (while kill -0 $PPID && kill -0 $$; do sleep 0.5; done; kill -9 -- -$job) </dev/null >/dev/null 2>&1 &
            set +m
            wait $job 2>/dev/null; code=$?
            kill -9 -- -$job 2>/dev/null
            exit $code""";

    private final boolean confined;
    private final Map<String, String> inherited = new HashMap<>();
    private final Set<Path> hidden = ConcurrentHashMap.newKeySet();

    public Enclosure(Environment env, String runnersKey, boolean confined) {
        this.confined = confined;
        env.variables().forEach((name, value) -> {
            if (!WITHHELD.matcher(name).matches() && !value.contains(runnersKey)) {
                inherited.put(name, value);
            }
        });
        hide(env.dataDirectory());
        hide(env.folder("XDG_DATA_HOME", ".local/share").resolve("ropewalk"));
        // Made now, since a folder that appeared later would be in plain sight of an agent that was already running.
        hide(Io.unchecked(() -> Files.createDirectories(env.configDirectory())));
        // The keyring answers on the session bus.
        env.get("XDG_RUNTIME_DIR").map(folder -> Path.of(folder, "bus")).ifPresent(this::hide);
    }

    public void hide(Path path) {
        hidden.add(path);
    }

    /** The runner's environment, less all that would lead to the hub. */
    public Map<String, String> inherited() {
        return Map.copyOf(inherited);
    }

    /** The values of inherited variables whose names say that they are secret. */
    public List<String> secrets() {
        return inherited.entrySet().stream()
                .filter(variable -> SECRET_NAME.matcher(variable.getKey()).matches())
                .flatMap(variable -> variable.getValue().lines())
                .filter(value -> value.length() >= SHORTEST_SECRET && !value.startsWith("/"))
                .toList();
    }

    /** Refuses unless a trial process runs. */
    public void require(Path folder) {
        List<String> said = new CopyOnWriteArrayList<>();
        try (ProcessTree trial = start(List.of("/bin/sh", "-c", ":"), folder, Map.of(), "", said::add, said::add)) {
            if (trial.endsWithin(Duration.ofSeconds(30)) && trial.exitCode() == 0) {
                return;
            }
        }
        throw Failures.misconfigured(
                "The runner cannot start a confined process: " + Texts.cut(String.join(" ", said), 300),
                "Install bubblewrap (`apt install bubblewrap`) and allow user namespaces. With `confine = false` in the"
                        + " runner's file, agents run without it, and can read this user's Ropewalk credentials.");
    }

    /** The calling thread must be a platform thread that outlives the process, since bubblewrap dies with it. */
    public ProcessTree start(
            List<String> command,
            Path folder,
            Map<String, String> variables,
            String input,
            Consumer<String> out,
            Consumer<String> err) {
        List<String> line = new ArrayList<>(List.of("/usr/bin/env"));
        line.addAll(confined ? bubblewrap() : List.of("bash", "-c", WATCHED, "ropewalk"));
        line.addAll(command);
        var builder = new ProcessBuilder(line).directory(folder.toFile());
        builder.environment().clear();
        builder.environment().putAll(inherited);
        builder.environment().putAll(variables);
        builder.environment().put("PWD", folder.toString());
        return new ProcessTree(Io.unchecked(builder::start), input, out, err);
    }

    private List<String> bubblewrap() {
        List<String> line = new ArrayList<>(
                List.of("bwrap", "--dev-bind", "/", "/", "--unshare-user", "--unshare-pid", "--proc", "/proc"));
        line.addAll(List.of("--cap-drop", "ALL", "--die-with-parent", "--new-session"));
        if (ROOT) {
            // Without it root cannot make a user namespace, as an agent's own sandbox does. It holds only inside this
            // one.
            line.addAll(List.of("--cap-add", "CAP_SETFCAP"));
        }
        hidden.stream()
                .filter(Files::exists)
                .map(path -> Io.unchecked(path::toRealPath))
                .filter(path -> !isOutOfReach(path))
                .distinct()
                .sorted()
                .forEach(path -> line.addAll(
                        Files.isDirectory(path)
                                ? List.of("--tmpfs", path.toString())
                                : List.of("--ro-bind", "/dev/null", path.toString())));
        line.add("--");
        return line;
    }

    /** Confined, root cannot enter a folder that another user keeps to themselves, not even to cover what is in it. */
    private static boolean isOutOfReach(Path path) {
        return ROOT
                && Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
                        .anyMatch(folder -> Io.unchecked(() -> !Files.getAttribute(folder, "unix:uid")
                                        .equals(0)
                                && Collections.disjoint(
                                        Files.getPosixFilePermissions(folder), Set.of(GROUP_EXECUTE, OTHERS_EXECUTE))));
    }
}
