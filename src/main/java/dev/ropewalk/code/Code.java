package dev.ropewalk.code;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Part;
import dev.ropewalk.code.handlers.Handlers;
import dev.ropewalk.code.handlers.Logs;
import dev.ropewalk.code.index.Indexes;
import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.intake.Edits;
import dev.ropewalk.code.intake.GitProtocol;
import dev.ropewalk.code.intake.Mirrors;
import dev.ropewalk.code.read.Delivered;
import dev.ropewalk.code.read.Diffs;
import dev.ropewalk.code.read.Reads;
import dev.ropewalk.code.read.Trees;
import dev.ropewalk.code.repo.Replicas;
import dev.ropewalk.code.repo.Revisions;
import dev.ropewalk.code.search.Searches;
import dev.ropewalk.core.Caller;
import dev.ropewalk.sandbox.Sandbox;
import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Chores;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;

/** The code part, put together. It touches no file and starts neither JGit nor Lucene until a call needs them. */
public final class Code implements AutoCloseable {
    private final Workers workers = new Workers();
    private final Indexes indexes = new Indexes(workers);
    private final Replicas replicas;
    private final Revisions revisions;
    private final Mirrors mirrors;
    private final Reads reads;
    private final GitProtocol git;
    private final Handlers handlers;

    /** The folder {@code cache} may be deleted at any time. */
    public Code(Store store, Path cache, Sandbox sandbox, Chores chores) {

        replicas = new Replicas(cache, store);
        revisions = new Revisions(replicas);
        mirrors = new Mirrors(store, replicas, revisions, workers);
        handlers = new Handlers(revisions, workers, sandbox);
        reads = new Reads(revisions, workers);
        git = new GitProtocol(replicas, indexes, workers);
        chores.every(Duration.ofSeconds(2), "fetch mirrors", mirrors::fetchDue);
        chores.every(Duration.ofSeconds(30), "save search indexes", () -> workers.run(1, indexes::tend));
        chores.every(Duration.ofMinutes(1), "merge small packs", () -> workers.run(1, replicas::compact));
        chores.every(Duration.ofHours(1), "delete old logs", () -> Logs.RETENTION.sweep(store));
        chores.every(Duration.ofHours(1), "delete unused blobs", new Blobs(store)::sweep);
    }

    /** The operations. {@code benchmarkVersions} is what {@code project_get} tells a caller of the benchmarks. */
    public Part part(
            Addresses addresses, BiFunction<Tx, Caller, List<String>> benchmarkVersions, Delivered.Source deliveries) {
        return Part.of(
                "code",
                new Orientation(addresses, benchmarkVersions),
                new Trees(revisions),
                new Searches(revisions, indexes, workers),
                reads,
                new Diffs(revisions, mirrors, workers, deliveries),
                handlers,
                new Logs(),
                new RepositorySettings(addresses),
                new Edits(revisions),
                mirrors);
    }

    public GitProtocol git() {
        return git;
    }

    public Handlers handlers() {
        return handlers;
    }

    public Revisions revisions() {
        return revisions;
    }

    public Reads reads() {
        return reads;
    }

    public Mirrors mirrors() {
        return mirrors;
    }

    @Override
    public void close() {
        workers.close();
        indexes.close();
        replicas.close();
    }
}
