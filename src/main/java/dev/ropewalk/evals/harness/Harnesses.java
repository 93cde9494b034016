package dev.ropewalk.evals.harness;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Jobs;
import dev.ropewalk.evals.Uploads;
import dev.ropewalk.evals.benchmarks.Pinned;
import dev.ropewalk.evals.benchmarks.Versions;
import dev.ropewalk.evals.judging.JudgeSettings;
import dev.ropewalk.evals.runs.Run;
import dev.ropewalk.evals.runs.Runs;
import dev.ropewalk.sandbox.Sandbox;
import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Stores harnesses, and admits their preparation and their Runs. */
public final class Harnesses {
    /** A harness's files and the commands of its `harness.toml`. */
    public record Source(
            String name,

            @Arg(value = "Reads Cases as JSON Lines and prints results.", max = 4_000)
            String run,

            @Arg(value = "Runs once; what it leaves in the folder is kept.", max = 4_000) @Nullable
            String setup,

            @Arg(
                    value = Uploads.DOC + " KIND is `harness`, a tar archive of at most 64 MiB.",
                    items = Uploads.MOST_PIECES)
            List<String> uploads) {}

    /** A Harness Version. */
    public record Named(
            String harness, @Arg(orNumber = true) String harnessVersion) {}

    /** A Harness Version and its runtime. */
    public record Shown(
            String harness,
            String harnessVersion,
            Harness.State state,

            @Arg("The end of what `setup` printed.") @Nullable
            String log) {
        static Shown of(Harness harness) {
            return new Shown(harness.name(), harness.version(), harness.state(), harness.log());
        }
    }

    /** A managed Run. */
    public record Start(
            String benchmark,
            @Arg(orNumber = true) String version,
            @JsonUnwrapped Named named,
            @Arg("From `managed_profile`.") String profileRevision,
            @Nullable String computeProfile,

            @Arg("The Group of which this is one more trial.") @Nullable
            String group,

            @Arg(Runs.RECEIPT_DOC) @Nullable String receipt) {}

    /** What a managed Run keeps of its admission. */
    record Managed(long harness, String compute) {}

    private final Blobs blobs;
    private final Uploads uploads;
    private final Jobs jobs;
    private final Sandbox sandbox;

    public Harnesses(Store store, Uploads uploads, Jobs jobs, Sandbox sandbox) {
        this.blobs = new Blobs(store);
        this.uploads = uploads;
        this.jobs = jobs;
        this.sandbox = sandbox;
    }

    @Op(
            name = "harness.submit",
            kind = COMMAND,
            scope = Scope.EXTERNAL_AGENTS_WRITE,
            doc = "Stores an immutable Harness Version. Unchanged content gives the same Version.")
    public Shown submit(Steps steps, Source source) {
        MessageDigest digest = Hashes.digest();
        BoundedInputStream archive = Io.unchecked(() -> BoundedInputStream.builder()
                .setInputStream(new DigestInputStream(uploads.open(steps, source.uploads()), digest))
                .setMaxCount(Limits.HARNESS_BYTES + 1L)
                .get());
        String blob = Io.unchecked(() -> blobs.stage(archive));
        if (archive.getCount() > Limits.HARNESS_BYTES) {
            throw Problem.tooLarge("A harness is at most 64 MiB.", "Have `setup` fetch or build what is large.");
        }
        String hash = Hashes.sha256(HexFormat.of().formatHex(digest.digest()) + source.run() + "\0" + source.setup());
        return steps.commit((tx, caller) -> {
            long project = caller.projectId();
            long id = tx.number(
                    "select id as n from eval_harnesses where project_id = ? and name = ? and hash = ?",
                    project,
                    source.name(),
                    hash);
            if (id == 0) {
                Blobs.keep(tx, blob);
                long number = tx.number(
                                "select max(number) as n from eval_harnesses where project_id = ? and name = ?",
                                project,
                                source.name())
                        + 1;
                boolean ready = source.setup() == null;
                id = tx.number(
                        "insert into eval_harnesses (project_id, name, number, hash, run, setup, source_blob, runtime_blob, state, created_at)"
                                + " values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) returning id as n",
                        project,
                        source.name(),
                        number,
                        hash,
                        source.run(),
                        source.setup(),
                        blob,
                        ready ? blob : null,
                        ready ? Harness.State.READY : Harness.State.SUBMITTED,
                        tx.now());
            }
            return Shown.of(Harness.get(tx, id));
        });
    }

    @Op(
            name = "harness.get",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            doc = "Whether a Harness Version's runtime is ready.")
    public Shown get(Tx tx, Caller caller, Named named) {
        return Shown.of(find(tx, caller, named));
    }

    @Op(
            name = "harness.prepare_runtime",
            kind = COMMAND,
            scope = Scope.EXTERNAL_AGENTS_WRITE,
            openWorld = true,
            doc = "Starts a Harness Version's `setup` in the sandbox, unless it has succeeded or is under way.")
    public Shown prepare(Steps steps, Named named) {
        var _ = steps.read((tx, caller) -> find(tx, caller, named));
        sandbox.require();
        return steps.commit((tx, caller) -> {
            Harness harness = find(tx, caller, named);
            if (harness.state() == Harness.State.SUBMITTED || harness.state() == Harness.State.FAILED) {
                tx.update("update eval_harnesses set state = 'preparing', log = null where id = ?", harness.id());
                jobs.add(tx, caller.projectId(), Jobs.Kind.RUNTIME, harness.id());
            }
            return Shown.of(Harness.get(tx, harness.id()));
        });
    }

    @Op(
            name = "run.start",
            kind = COMMAND,
            scope = Scope.EXTERNAL_AGENTS_WRITE,
            openWorld = true,
            doc = "Runs a Harness Version on a Benchmark Version in the sandbox, and judges its outputs.")
    public Runs.Made start(Steps steps, Start start) {
        var _ = steps.read((tx, caller) -> find(tx, caller, start.named()));
        sandbox.require();
        return steps.commit((tx, caller) -> Runs.Made.of(
                Runs.withReceipt(tx, caller.projectId(), start.receipt()).orElseGet(() -> admit(tx, caller, start))));
    }

    private Run admit(Tx tx, Caller caller, Start start) {
        long project = caller.projectId();
        Pinned version = Versions.named(tx, project, start.benchmark(), start.version());
        Harness harness = find(tx, caller, start.named());
        Profiles.Profile profile = Profiles.of(tx, project);
        if (!profile.profileRevision().equals(start.profileRevision())) {
            throw Problem.conflict(
                    "profile_changed",
                    "That is not the managed profile's current revision.",
                    "Read it with `ropewalk eval managed-profile`, and start again with a new receipt.");
        }
        if (harness.state() != Harness.State.READY) {
            throw Problem.conflict(
                    "runtime_not_ready",
                    "The harness's `setup` has not succeeded yet.",
                    "Run `ropewalk harness prepare-runtime`.");
        }
        String compute = requireNonNullElse(start.computeProfile(), "standard");
        var _ = profile.compute(compute);
        JudgeSettings.requireIfNeeded(tx, project, version);
        long id = Runs.stage(tx, caller, version, harness.name() + " " + harness.version(), null);
        tx.update(
                "update eval_runs set managed = ?, state = 'running' where id = ?",
                Json.text(new Managed(harness.id(), compute)),
                id);
        jobs.add(tx, project, Jobs.Kind.RUN, id);
        return Runs.publish(tx, project, id, start.group(), start.receipt());
    }

    private static Harness find(Tx tx, Caller caller, Named named) {
        return Harness.named(tx, caller.projectId(), named.harness(), named.harnessVersion());
    }
}
