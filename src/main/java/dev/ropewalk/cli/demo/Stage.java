package dev.ropewalk.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Failures;
import dev.ropewalk.client.TextFiles;
import dev.ropewalk.client.evals.BenchmarkFile;
import dev.ropewalk.client.imports.Import;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Packed;
import dev.ropewalk.core.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Fills the demo's hub from the examples, as its owner would, and sets the agents to work. */
final class Stage implements AutoCloseable {
    static final String PROJECT = "examples";

    private final Story story = Story.packed();
    private final Desk owner;
    private final Pace pace;
    private final Map<String, Runnable> agents = new LinkedHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private @Nullable BookTeam team;

    Stage(Desk owner, Pace pace) {
        this.owner = owner;
        this.pace = pace;
    }

    /** Brings the story to where the visitor comes in. */
    void open() {
        if (!owner.has("git")) {
            throw Failures.misconfigured("The demo needs git.", "Install git 2.31 or later.");
        }
        // The team belongs to the visitor, who could not otherwise approve its work.
        owner.call("project.update", Map.of("name", "Examples", "brief", story.brief(), "acceptance", "owner"));
        pushTheExamples();
        var _ = new Import(owner.hub(), (_, _) -> {}).run(owner.checkout(), false, Duration.ofMinutes(1));
        Map<String, Story.Job> jobs = plan(has("python3", "the Benchmark and its tasks") ? benchmark() : "");

        Set<String> toApprove = new HashSet<>(jobs.keySet());
        toApprove.removeIf(
                task -> !Boolean.TRUE.equals(requireNonNull(jobs.get(task)).reviewedByScript()));
        var maintainer = new Maintainer(maintainersDesk(), pace, toApprove);
        agents.put("maintainer", maintainer::work);
        Map<String, Author> authors = new HashMap<>();
        jobs.forEach((task, job) -> {
            Author author = authors.computeIfAbsent(job.agent(), this::hire);
            author.jobs().put(task, job);
            if (job.opening() != null) {
                author.begin(task);
                maintainer.work();
            }
        });
    }

    /** Lets the agents work until the stop. */
    void run() {
        pace.beWatched();
        agents.forEach((name, work) -> threads.execute(() -> pace.repeat(name, work)));
        if (has("curl", "the team") && has("bash", "the team")) {
            BookTeam launched = new BookTeam(owner);
            team = launched;
            threads.execute(() -> pace.repeat("the runner", launched::run));
        }
        pace.pause(Duration.ofDays(365));
    }

    /** The shortener's files and the shop's handlers at the root, and the other examples in their folders. */
    private void pushTheExamples() {
        Packed.texts("examples", "").forEach((name, text) -> {
            if (!name.matches("github/.*|(?!shortener/).*README\\.md")) {
                Path file = owner.checkout().resolve(name.replaceFirst("^(shortener|shop)/", ""));
                TextFiles.replace(file, text);
                var mode = PosixFilePermissions.fromString(text.startsWith("#!") ? "rwxr-xr-x" : "rw-r--r--");
                var _ = Io.unchecked(() -> Files.setPosixFilePermissions(file, mode));
            }
        });
        owner.run("git", "init", "-q", "-b", "main");
        owner.run("git", "add", ".");
        owner.run("git", "commit", "-q", "-m", "Add the examples");
        owner.run("git", "push", "-q", owner.hub().gitUrl(), "main");
    }

    /** Measures both parsers, shows the shop's bug in a log, and returns the better parser's Run. */
    private String benchmark() {
        var _ = new BenchmarkFile(owner.checkout().resolve("durations/benchmark.yaml"))
                .publish(owner.hub(), _ -> false);
        try {
            owner.call("api_invoke", Map.of("path", "/api/quote", "query", Map.of("item", "rope", "quantity", "10")));
        } catch (Problem refused) {
            Terminal.note("Left out a handler's log. " + refused.getMessage());
        }
        var _ = measure(owner, "naive", "python3 durations/harness/naive.py");
        return measure(owner, "careful", "python3 durations/harness/careful.py")
                .path("run")
                .asString();
    }

    static JsonNode measure(Desk desk, String name, String candidate) {
        return desk.ropewalk(
                "eval", "check", "--benchmark", "durations", "--version", "v1", "--name", name, "--exec", candidate);
    }

    /** Puts the jobs in the ledger, and returns them by their tasks' ids. */
    private Map<String, Story.Job> plan(String baseline) {
        Map<String, Story.Job> jobs = new LinkedHashMap<>();
        List<String> ids = new ArrayList<>();
        for (Story.Job job : story.jobs()) {
            if (job.needs() != null && !owner.has(job.needs())) {
                ids.add("");
                continue;
            }
            ObjectNode task = job.task();
            if (task != null && job.after() != null) {
                task.putArray("depends_on").add(ids.get(job.after() - 1));
            }
            if (task != null && job.candidate() != null) {
                task.putArray("checks")
                        .addObject()
                        .put("type", "eval")
                        .put("benchmark", "durations")
                        .put("version", "v1")
                        .put("baseline", baseline);
            }
            JsonNode planned = task != null
                    ? owner.call("task.create", task)
                    : owner.call("work.observe", Map.of("task", requireNonNull(job.imported())));
            ids.add(planned.at("/task/id").asString());
            jobs.put(ids.getLast(), job);
        }
        return jobs;
    }

    private Author hire(String name) {
        JsonNode added = owner.call("member.add", Map.of("name", name, "role", "developer"));
        var author = new Author(owner.another(name, added.path("key").asString()), pace, new HashMap<>());
        agents.put(name, author::work);
        return author;
    }

    /** Moving the main branch takes a scope that a member's first key lacks. */
    private Desk maintainersDesk() {
        String name = "maintainer";
        owner.call("member.add", Map.of("name", name, "role", "maintainer"));
        List<String> scopes = List.of("work:read", "work:review", "work:plan", "code:read", "code:write");
        JsonNode minted =
                owner.call("key.mint", Map.of("member", name, "label", "reviews and merges", "scopes", scopes));
        return owner.another(name, minted.path("key").asString());
    }

    private boolean has(String program, String part) {
        boolean has = owner.has(program);
        if (!has) {
            Terminal.note("Left out " + part + ", since " + program + " is not installed.");
        }
        return has;
    }

    @Override
    public void close() {
        pace.stop();
        if (team != null) {
            team.close();
        }
        threads.close();
    }
}
