package dev.ropewalk.sandbox;

import dev.ropewalk.core.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The command line that confines a job. */
final class Bubblewrap {
    /** Root's jobs run as this otherwise unused user, because the kernel exempts root from the process limit. */
    static final int STRANGER = 65533;

    static final String PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin";

    private static final List<String> SYSTEM =
            List.of("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache");
    private static final List<String> NETWORK =
            List.of("/etc/resolv.conf", "/etc/hosts", "/etc/nsswitch.conf", "/etc/ssl/certs", "/etc/pki/tls/certs");

    private Bubblewrap() {}

    static List<String> command(Job job, Path script, Path filter, boolean asRoot, Path hidden) {
        // Java cannot hand a child a fourth file descriptor, and a shell can.
        List<String> line = new ArrayList<>(List.of("/bin/sh", "-c", "exec nice \"$@\" 3<\"$0\"", filter.toString()));
        if (asRoot) {
            add(line, "setpriv", "--reuid=" + STRANGER, "--regid=" + STRANGER, "--clear-groups");
        }
        add(line, "bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--uid", 65534, "--gid", 65534);
        add(line, "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--hostname", "sandbox", "--seccomp", 3);
        SYSTEM.forEach(path -> add(line, "--ro-bind-try", path, path));
        if (!asRoot && SYSTEM.stream().anyMatch(hidden::startsWith)) {
            add(line, "--tmpfs", hidden, "--remount-ro", hidden);
        }
        if (job.network()) {
            add(line, "--share-net");
            NETWORK.forEach(path -> add(line, "--ro-bind-try", path, path));
        }
        Job.Allowance allowed = job.allowance();
        add(line, "--proc", "/proc", "--dev", "/dev");
        // A shared mapping of /dev/zero is a memory file too. /dev/full reads the same, and cannot be mapped.
        add(line, "--dev-bind", "/dev/full", "/dev/zero", "--remount-ro", "/dev");
        add(line, "--size", allowed.fileBytes(), "--tmpfs", "/tmp");
        add(line, "--ro-bind", job.folder(), "/app", "--chdir", "/app");
        add(line, "--ro-bind", script, "/start", "--remount-ro", "/", "--");
        add(line, "prlimit", "--data=" + allowed.memoryBytes(), "--nproc=" + allowed.processes());
        add(line, "--fsize=" + allowed.fileBytes(), "--nofile=256", "--core=0", "--", "/bin/sh", "/start");
        return line;
    }

    /**
     * The job's own words, as a script. On the command line every user of the machine could read them, and Java would
     * spoil all but ASCII under the C locale.
     */
    static String script(Job job) {
        Map<String, String> environment = new TreeMap<>(Map.of("HOME", "/tmp", "LANG", "C.UTF-8"));
        environment.putAll(job.environment());
        StringBuilder script = new StringBuilder();
        environment.forEach((name, value) -> script.append("export ")
                .append(Texts.shellWord(name + "=" + value))
                .append('\n'));
        return script + job.command().stream().map(Texts::shellWord).collect(Collectors.joining(" ", "exec ", "\n"));
    }

    private static void add(List<String> line, Object... words) {
        Arrays.stream(words).map(String::valueOf).forEach(line::add);
    }
}
