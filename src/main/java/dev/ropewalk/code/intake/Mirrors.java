package dev.ropewalk.code.intake;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static java.util.Objects.requireNonNull;

import dev.ropewalk.access.Steps;
import dev.ropewalk.code.index.Workers;
import dev.ropewalk.code.repo.Replicas;
import dev.ropewalk.code.repo.Revision;
import dev.ropewalk.code.repo.Revisions;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Texts;
import dev.ropewalk.store.Store;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps projects up to date with their upstream repositories. */
public final class Mirrors {
    private static final Logger LOG = LoggerFactory.getLogger(Mirrors.class);
    private static final Duration PERIOD = Duration.ofMinutes(1);
    /** How long the timer leaves a mirror whose fetch was too large, which would else be downloaded every minute. */
    private static final Duration AFTER_TOO_MUCH = Duration.ofHours(6);

    private static final int PATIENCE_SECONDS = 30;

    /** The arguments of {@code mirror.set}. A project's admin must not reach the hub's own files or other secrets. */
    public record Upstream(
            @Arg(
                    value = "An https, http or git URL with no password in it. Leave it out to stop mirroring.",
                    max = 2_000,
                    pattern = "(https?|git)://[^/@\\s]+/[^?#\\s]*")
            @Nullable
            String url,

            @Arg(
                    value =
                            "The name of a variable of the hub's that begins with `ROPEWALK_MIRROR_` and holds a token, or `user:password`.",
                    pattern = "ROPEWALK_MIRROR_\\w+")
            @Nullable
            String credentialEnv) {}

    /** The mirror, if there is one. */
    public record Status(
            @Nullable Mirror mirror,
            @Arg("Whether a fetch is still under way.") boolean fetching) {}

    private final Store store;
    private final Replicas replicas;
    private final Revisions revisions;
    private final Workers workers;
    private final Map<Long, CompletableFuture<?>> running = new HashMap<>();
    private final Map<Long, CompletableFuture<?>> queued = new HashMap<>();

    public Mirrors(Store store, Replicas replicas, Revisions revisions, Workers workers) {
        this.store = store;
        this.replicas = replicas;
        this.revisions = revisions;
        this.workers = workers;
    }

    @Op(
            name = "mirror.set",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc = "Mirrors an upstream repository's branches, tags and pull requests, now and every minute.")
    public Status set(Steps steps, Upstream upstream) {
        steps.write((tx, caller) -> {
            tx.update("delete from mirrors where project_id = ?", caller.projectId());
            return upstream.url() == null
                    ? 0
                    : tx.update(
                            "insert into mirrors (project_id, url, credential_env, tried_at) values (?, ?, ?, ?)",
                            caller.projectId(),
                            upstream.url(),
                            upstream.credentialEnv(),
                            tx.now());
        });
        return fetch(steps, new Nothing());
    }

    @Op(
            name = "mirror.fetch",
            kind = COMMAND,
            scope = Scope.CODE_WRITE,
            doc = "Fetches from the upstream repository now, and waits up to 30 seconds for it.")
    public Status fetch(Steps steps, Nothing request) {
        boolean done = fetchAndWait(steps.caller().projectId());
        return steps.commit(
                (tx, caller) -> new Status(Mirror.of(tx, caller.projectId()).orElse(null), !done));
    }

    /** Makes sure that the hub has a commit, asking the mirror if need be; else refuses with {@code head_unknown}. */
    public void requireCommit(Steps steps, String commit) {
        if (!holds(steps, commit) && !(fetchAndWait(steps.caller().projectId()) && holds(steps, commit))) {
            throw Problem.conflict(
                    "head_unknown",
                    "The hub does not have the commit " + Texts.quote(commit.replace(Revisions.ONLY_COMMIT, "")) + ".",
                    "Run `ropewalk push` in the checkout that has it.");
        }
    }

    private boolean holds(Steps steps, String commit) {
        Optional<Revision> found = revisions.find(steps, commit);
        found.ifPresent(Revision::close);
        return found.isPresent();
    }

    /** Starts the fetches that are due. Of several nodes, the one that notes the time does the work. */
    public void fetchDue() {
        for (long project : store.read(tx -> tx.numbers(
                "select project_id as n from mirrors where tried_at < ?",
                tx.now().minus(PERIOD)))) {
            String claim = "update mirrors set tried_at = ? where project_id = ? and tried_at < ?";
            if (store.write(
                            project,
                            tx -> tx.update(claim, tx.now(), project, tx.now().minus(PERIOD)))
                    > 0) {
                var _ = next(project);
            }
        }
    }

    private boolean fetchAndWait(long project) {
        return Io.await(
                next(project).thenApply(_ -> true).completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS));
    }

    /** A fetch that has yet to begin, since one under way may have missed a commit. All who ask meanwhile share it. */
    private synchronized CompletableFuture<?> next(long project) {
        return queued.computeIfAbsent(
                project,
                _ -> running.getOrDefault(project, CompletableFuture.completedFuture(null))
                        .handleAsync((_, _) -> begin(project), workers::start));
    }

    private boolean begin(long project) {
        synchronized (this) {
            running.put(project, requireNonNull(queued.remove(project)));
        }
        Mirror mirror = store.read(tx -> Mirror.of(tx, project)).orElse(null);
        try {
            if (mirror != null) {
                new MirrorFetch(store, replicas, project, mirror).run();
            }
            return true;
        } catch (IOException | RuntimeException e) {
            LOG.debug("Could not fetch the mirror of project {}", project, e);
            String error = e instanceof Problem problem ? problem.getMessage() + " " + problem.next() : e.getMessage();
            Duration rest =
                    e instanceof Problem problem && problem.code().equals("too_large") ? AFTER_TOO_MUCH : Duration.ZERO;
            store.write(
                    project,
                    tx -> tx.update(
                            "update mirrors set error = ?, tried_at = ? where project_id = ?",
                            Texts.cut(String.valueOf(error).replace('\0', ' '), 300),
                            tx.now().plus(rest),
                            project));
            return false;
        }
    }
}
