package dev.ropewalk.teams.attempts;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.access.Credentials;
import dev.ropewalk.access.Memberships;
import dev.ropewalk.access.Reach;
import dev.ropewalk.access.Role;
import dev.ropewalk.access.Secrets;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Subject;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.Launch;
import dev.ropewalk.teams.Roster;
import dev.ropewalk.teams.Runner;
import dev.ropewalk.teams.Teammate;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Task;
import dev.ropewalk.work.TaskIds;
import dev.ropewalk.work.claims.Claims;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stores attempts, and gives each its key and its lease. */
public final class Attempts {
    /** Several polls long, so that an attempt outlasts a restart of the hub. */
    public static final int LEASE_SECONDS = 120;

    private Attempts() {}

    public static Optional<Attempt> find(Tx tx, long project, String id) {
        return tx.one("select * from attempts where id = ? and project_id = ?", Attempt::read, id, project);
    }

    public static Attempt get(Tx tx, long project, String id) {
        return find(tx, project, id).orElseThrow(() -> missing(id));
    }

    static Problem missing(String id) {
        return Problem.notFound("attempt", id, "`team.progress` lists a team's attempts.");
    }

    /** Those that have not ended, of all the project's runners. */
    public static List<Attempt> open(Tx tx, long project) {
        return tx.list("select * from attempts where project_id = ? and state <> 'ended'", Attempt::read, project);
    }

    /** Adds one that is running. A check has no teammate. */
    public static Attempt begin(
            Tx tx, Launch launch, Runner runner, Attempt.Kind kind, @Nullable Teammate teammate, @Nullable Task task) {
        tx.needWrite(launch.project());
        String id = Ids.next("a");
        tx.update(
                "insert into attempts (id, project_id, launch_id, kind, state, member_id, teammate, leads, runtime, runner_id, task_id,"
                        + " head, after_seq, started_at, deadline, expires_at) values (?, ?, ?, ?, 'running', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                launch.project(),
                launch.id(),
                kind,
                launch.memberId(),
                teammate == null ? null : teammate.name(),
                kind == Attempt.Kind.PLAN || (teammate != null && teammate.hasRole("lead")),
                teammate == null ? null : teammate.runtime(),
                runner.id(),
                task == null ? null : task.id(),
                task == null ? null : task.head(),
                Events.last(tx, launch.project()),
                tx.now(),
                tx.now().plus(Duration.ofMinutes(launch.limits().minutes())),
                tx.now().plusSeconds(LEASE_SECONDS));
        if (teammate != null) {
            tx.update("update launches set attempts = attempts + 1 where id = ?", launch.id());
        }
        return get(tx, launch.project(), id);
    }

    /** Adds a one-shot run, which its runner starts at once. */
    public static String queue(Tx tx, Caller caller, Runner runner, String runtime, String request, Duration longest) {
        String id = Ids.next("a");
        tx.update(
                "insert into attempts (id, project_id, kind, state, member_id, leads, runtime, runner_id, request, after_seq, started_at,"
                        + " deadline, expires_at) values (?, ?, 'manage', 'queued', ?, 0, ?, ?, ?, ?, ?, ?, ?)",
                id,
                caller.projectId(),
                caller.memberId(),
                runtime,
                runner.id(),
                request,
                Events.last(tx, caller.projectId()),
                tx.now(),
                tx.now().plus(longest),
                tx.now().plusSeconds(LEASE_SECONDS));
        tx.signal(Roster.topic(caller.projectId()));
        return id;
    }

    /** Makes the attempt's key, and so starts one that was queued. */
    public static String issueKey(Tx tx, Attempt attempt) {
        String key = Secrets.next("rwk");
        String label = requireNonNullElse(attempt.teammate(), "one-shot run")
                + (attempt.taskId() == null ? "" : " on " + TaskIds.name(attempt.taskId()));
        String credential = Credentials.create(
                tx,
                new Credentials.Draft(
                        attempt.memberId(),
                        CredentialKind.ATTEMPT,
                        label,
                        Reach.project(attempt.project(), scopes(attempt)),
                        attempt.deadline()),
                attempt.id());
        Credentials.attach(tx, credential, key, null, null);
        tx.update("update attempts set credential_id = ?, state = 'running' where id = ?", credential, attempt.id());
        return key;
    }

    public static void revokeKey(Tx tx, Attempt attempt) {
        if (attempt.credentialId() != null) {
            Credentials.revoke(tx, attempt.credentialId());
        }
    }

    /** The attempt's agent, for what the hub does in its name. */
    public static Caller agent(Tx tx, Attempt attempt, List<String> workstreams) {
        var place = tx.one(
                        "select key from projects where id = ?",
                        row -> new Caller.Place(attempt.project(), row.text("key")),
                        attempt.project())
                .orElseThrow();
        var identity = new Caller.Identity(
                requireNonNullElse(attempt.credentialId(), ""),
                attempt.id(),
                CredentialKind.ATTEMPT,
                attempt.memberId(),
                Memberships.nameOf(tx, attempt.memberId()),
                false);
        return new Caller(identity, place, scopes(attempt), workstreams, new Subject());
    }

    /** The attempt's task, while one of its sessions holds the claim. */
    public static Optional<Task> held(Tx tx, Attempt attempt) {
        return tx.one(
                "select " + Task.COLUMNS
                        + " from tasks t join sessions s on s.id = t.session_id where t.id = ? and s.agent_id = ?",
                Task::read,
                requireNonNullElse(attempt.taskId(), 0L),
                attempt.id());
    }

    public static void renew(Tx tx, Attempt attempt) {
        tx.update("update attempts set expires_at = ? where id = ?", tx.now().plusSeconds(LEASE_SECONDS), attempt.id());
        held(tx, attempt)
                .ifPresent(task -> new Claims()
                        .renew(
                                tx,
                                agent(tx, attempt, List.of()),
                                new Claims.Renew(
                                        requireNonNull(task.lease()).sessionId(), task.fence(), LEASE_SECONDS)));
    }

    /** Whether its team was stopped. A check goes on, since its delivery has been made. */
    public static boolean isCalledOff(Tx tx, Attempt attempt) {
        return attempt.kind() != Attempt.Kind.CHECK
                && attempt.launchId() != null
                && Launch.load(tx, attempt.launchId()).stopped();
    }

    private static Set<Scope> scopes(Attempt attempt) {
        if (attempt.kind() == Attempt.Kind.MANAGE) {
            return Set.of(Scope.TEAMS_READ, Scope.TEAMS_WRITE);
        }
        Set<Scope> scopes = Role.READER.scopes();
        scopes.add(Scope.EXTERNAL_AGENTS_WRITE);
        scopes.add(attempt.kind() == Attempt.Kind.REVIEW ? Scope.WORK_REVIEW : Scope.WORK_WRITE);
        return scopes;
    }
}
