package dev.ropewalk.work.plan;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ropewalk.access.Projects;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Scope;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Readiness;
import dev.ropewalk.work.Settings;
import dev.ropewalk.work.review.Acceptance;
import dev.ropewalk.work.review.AcceptanceCheck;
import dev.ropewalk.work.review.Deliveries;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A project's name, brief and rules. */
public final class Configuring {
    public enum Clearable {
        BRIEF,
        CHECKS
    }

    public record Update(
            @Nullable String name,

            @Arg(value = "What every agent should know of the project.", max = 20_000) @Nullable
            String brief,

            @Arg("Whose approval a delivery needs.") Settings.@Nullable Policy acceptance,

            @Arg(value = "Checks that every delivery with a head must meet.", items = 20) @Nullable
            List<Check> checks,

            @Arg("When a task stops blocking those that wait for it.")
            Settings.@Nullable UnblockOn unblockOn,

            @Arg("Whether a delivery is accepted as soon as the policy is met.") @Nullable
            Boolean autoFinalize,

            @Nullable List<Clearable> clear) {}

    public record Configured(
            @JsonUnwrapped Projects.Project project,
            @JsonUnwrapped Settings settings) {}

    public record Reply(Configured project) {}

    private final AcceptanceCheck checks;

    public Configuring(AcceptanceCheck checks) {
        this.checks = checks;
    }

    @Op(
            name = "project.settings",
            kind = QUERY,
            scope = {Scope.PROJECT_READ, Scope.WORK_READ, Scope.ADMIN},
            doc = "The project's name, brief and rules for accepting work.")
    public Reply settings(Tx tx, Caller caller, Nothing request) {
        return new Reply(new Configured(Projects.get(tx, caller.projectId()), Settings.of(tx, caller.projectId())));
    }

    @Op(
            name = "project.update",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc = "Changes the project. New rules hold at once, also for deliveries in review.")
    public Reply update(Tx tx, Caller caller, Update request) {
        long id = caller.projectId();
        checks.requirePossible(tx, caller, request.checks());
        List<Clearable> clear = requireNonNullElse(request.clear(), List.of());
        Projects.Project project = Projects.get(tx, id);
        String kept = clear.contains(Clearable.BRIEF) ? null : project.brief();
        Projects.describe(
                tx,
                id,
                requireNonNullElse(request.name(), project.name()),
                request.brief() == null ? kept : request.brief());

        Settings old = Settings.of(tx, id);
        var settings = new Settings(
                requireNonNullElse(request.acceptance(), old.acceptance()),
                requireNonNullElse(request.checks(), clear.contains(Clearable.CHECKS) ? List.of() : old.checks()),
                requireNonNullElse(request.unblockOn(), old.unblockOn()),
                requireNonNullElse(request.autoFinalize(), old.autoFinalize()));
        if (!settings.equals(old)) {
            settings.save(tx, id);
            Events.add(tx, caller, "project.updated", settings);
            Deliveries.inReview(tx, id).forEach(delivery -> Acceptance.settle(tx, caller, delivery));
        }
        if ((settings.unblockOn() == Settings.UnblockOn.MERGED) != (old.unblockOn() == Settings.UnblockOn.MERGED)) {
            tx.numbers(
                            "select id as n from tasks where project_id = ? and status = 'accepted' and head is not null and merged = 0",
                            id)
                    .forEach(task -> Readiness.spread(tx, task));
        }
        return settings(tx, caller, new Nothing());
    }
}
