package dev.ropewalk.evals.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import dev.ropewalk.evals.Jobs;
import dev.ropewalk.evals.JsonLines;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.runs.Outputs;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.store.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Has a harness answer the Cases that a Run has no output for yet, in batches that are stored as they end. */
public final class HarnessRun {
    private record Given(int n, String id, String input) {}

    private final Store store;
    private final Confined confined;
    private final Jobs jobs;

    public HarnessRun(Store store, Confined confined, Jobs jobs) {
        this.store = store;
        this.confined = confined;
        this.jobs = jobs;
    }

    /** It goes by the profile as it is now, so that a secret or the network can be taken from a Run that resumes. */
    public void produce(Run run) {
        Harnesses.Managed managed = Json.read(requireNonNull(run.managed()), Harnesses.Managed.class);
        Harness harness = store.read(tx -> Harness.get(tx, managed.harness()));
        Pinned version = store.read(tx -> Versions.get(tx, run.versionId()));
        Profiles.Profile profile = store.read(tx -> Profiles.of(tx, run.project()));
        Profiles.Compute compute = profile.compute(managed.compute());
        int batch = Pinned.atOnce(version.largest(), compute.batch());
        List<Integer> starts = IntStream.iterate(0, n -> n < version.cases(), n -> n + batch)
                .boxed()
                .toList();
        try (Confined.Stage stage = confined.new Stage(compute, profile.network(), secrets(profile))) {
            stage.load(requireNonNull(harness.runtime()));
            jobs.inParallel(
                    starts,
                    compute.concurrency(),
                    from -> Io.unchecked(() -> answer(stage, harness, run, unanswered(run, from, from + batch))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var _ = store.write(run.project(), tx -> {
            Run now = Runs.get(tx, run.id());
            if (now.outputs() == 0) {
                throw Problem.conflict(
                        "harness_failed",
                        "The harness printed no results.",
                        "It must print {\"case\", \"output\"} for each Case.");
            }
            if (now.state() == Run.State.RUNNING) {
                Runs.move(tx, now, Run.State.JUDGING, null);
            }
            return now;
        });
    }

    private List<Given> unanswered(Run run, int from, int to) {
        return store.read(tx -> tx.list(
                "select n, id, input from eval_cases c where version_id = ? and n >= ? and n < ?"
                        + " and not exists (select 1 from eval_outputs p where p.run_id = ? and p.n = c.n) order by n",
                row -> new Given(row.integer("n"), row.text("id"), row.text("input")),
                run.versionId(),
                from,
                to,
                run.id()));
    }

    /** What a harness printed before it failed is kept, so that a retry does not pay for it again. */
    private int answer(Confined.Stage stage, Harness harness, Run run, List<Given> cases) throws IOException {
        if (cases.isEmpty()) {
            return 0;
        }
        String lines = cases.stream()
                .map(each -> "{\"id\":" + Json.text(each.id()) + ",\"input\":" + each.input() + "}\n")
                .collect(Collectors.joining());
        Path printed = stage.newFile();
        Confined.Ended ended =
                stage.run("exec sh -c \"$1\"", harness.run(), new ByteArrayInputStream(lines.getBytes(UTF_8)), printed);
        var kept = new Kept(run, cases);
        String failure = ended.failure();
        try (InputStream results = Files.newInputStream(printed)) {
            JsonLines.read(results, "its output", kept::add);
        } catch (Problem e) {
            if (e.status() >= 500) {
                throw e;
            }
            failure = requireNonNullElse(failure, "printed what is not a result (" + e.getMessage() + ")");
        } finally {
            Files.delete(printed);
        }
        kept.save();
        if (failure != null) {
            throw Problem.conflict("harness_failed", "The harness " + failure + ".", ended.log());
        }
        return cases.size();
    }

    /** A batch's outputs, stored a megabyte at a time together with the Run's sums. */
    private final class Kept {
        private final Run run;
        private final Map<String, Integer> places;
        private final List<@Nullable Object[]> rows = new ArrayList<>();
        private final Outputs outputs;
        private int bytes;

        Kept(Run run, List<Given> cases) {
            this.run = run;
            places = cases.stream().collect(Collectors.toMap(Given::id, Given::n));
            outputs = new Outputs(run.id(), places, (size, row) -> {
                rows.add(row);
                bytes += size;
            });
        }

        void add(int line, JsonNode row) {
            outputs.add(line, row);
            if (bytes > 1 << 20) {
                save();
            }
        }

        void save() {
            var _ = store.write(run.project(), tx -> {
                for (@Nullable Object[] row : rows) {
                    if (tx.update(Outputs.INSERT + " on conflict do nothing", row) == 0) {
                        throw Problem.unavailable("Another node has taken this Run over.");
                    }
                }
                outputs.sum(tx);
                return rows.size();
            });
            rows.clear();
            bytes = 0;
        }
    }

    private static Map<String, String> secrets(Profiles.Profile profile) {
        Map<String, String> secrets = new HashMap<>();
        for (String name : profile.secrets()) {
            String value = System.getenv(name);
            if (value == null || value.isEmpty()) {
                throw Problem.conflict(
                        "secret_missing",
                        "The hub's environment has no " + name + ".",
                        "Set it, or take it out of the managed profile.");
            }
            secrets.put(name.substring(Profiles.SECRET_PREFIX.length()), value);
        }
        return secrets;
    }
}
