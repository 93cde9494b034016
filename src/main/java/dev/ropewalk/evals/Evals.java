package dev.ropewalk.evals;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Part;
import dev.ropewalk.evals.benchmarks.Catalogue;
import dev.ropewalk.evals.benchmarks.Publishing;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.compare.Comparing;
import dev.ropewalk.evals.handoff.Instructing;
import dev.ropewalk.evals.harness.Confined;
import dev.ropewalk.evals.harness.HarnessRun;
import dev.ropewalk.evals.harness.Harnesses;
import dev.ropewalk.evals.harness.Profiles;
import dev.ropewalk.evals.harness.Runtimes;
import dev.ropewalk.evals.judging.Admitting;
import dev.ropewalk.evals.judging.JudgeSettings;
import dev.ropewalk.evals.judging.Judging;
import dev.ropewalk.evals.judging.Rulings;
import dev.ropewalk.evals.runs.Observations;
import dev.ropewalk.evals.runs.Progress;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.evals.runs.Scores;
import dev.ropewalk.evals.runs.Submitting;
import dev.ropewalk.sandbox.Sandbox;
import dev.ropewalk.store.Chores;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;

/** The evals part, put together. It starts no thread and loads no library until a job needs one. */
public final class Evals implements AutoCloseable {
    private static final Duration ABANDONED = Duration.ofHours(12);

    private final List<BiConsumer<Tx, Run>> listeners = new CopyOnWriteArrayList<>();
    private final Uploads uploads;
    private final Jobs jobs;
    private final Part part;

    public Evals(Store store, Addresses addresses, Sandbox sandbox, Chores chores) {
        uploads = new Uploads(store);
        jobs = new Jobs(store);
        var scores = new Scores((tx, run) -> listeners.forEach(listener -> listener.accept(tx, run)));
        var confined = new Confined(store, sandbox);
        var runtimes = new Runtimes(store, confined);
        var harnessRun = new HarnessRun(store, confined, jobs);
        jobs.assign(Jobs.Kind.RUN, new Judging(store, scores, jobs, harnessRun::produce));
        jobs.assign(Jobs.Kind.RUNTIME, runtimes);
        part = Part.of(
                "evals",
                new Publishing(store, uploads),
                new Catalogue(),
                new Submitting(store, uploads),
                new Admitting(scores, jobs),
                new Progress(store.signals()),
                new Observations(),
                new Comparing(),
                new Rulings(scores),
                new JudgeSettings(),
                new Profiles(),
                new Harnesses(store, uploads, jobs, sandbox),
                new Instructing(addresses));
        chores.every(Duration.ofSeconds(1), "tend evaluation jobs", jobs::tend);
        chores.every(Duration.ofHours(1), "delete abandoned uploads", () -> sweep(store));
    }

    public Part part() {
        return part;
    }

    public Uploads uploads() {
        return uploads;
    }

    /** The listener runs inside the transaction that completes a Run, and in one that changes a complete Run. */
    public void onComplete(BiConsumer<Tx, Run> listener) {
        listeners.add(listener);
    }

    private static void sweep(Store store) {
        Uploads.RETENTION.sweep(store);
        store.read(tx -> tx.numbers(
                        "select id as n from eval_versions where number is null and created_at < ?",
                        tx.now().minus(ABANDONED)))
                .forEach(id -> Versions.discard(store, id));
        store.read(tx -> tx.numbers(
                        "select id as n from eval_runs where public_id is null and created_at < ?",
                        tx.now().minus(ABANDONED)))
                .forEach(id -> Runs.discard(store, id));
    }

    @Override
    public void close() {
        jobs.close();
    }
}
