package dev.ropewalk.work.read;

import static dev.ropewalk.core.Op.Kind.QUERY;

import dev.ropewalk.access.Projects;
import dev.ropewalk.access.Receipts;
import dev.ropewalk.access.Whoami;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.core.Shapes;
import dev.ropewalk.store.Tx;
import dev.ropewalk.work.Contract;
import dev.ropewalk.work.Settings;
import dev.ropewalk.work.Tools;
import dev.ropewalk.work.claims.Checkpoints;
import dev.ropewalk.work.claims.Leases;
import dev.ropewalk.work.plan.Configuring;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What a credential may do, and what it has done. */
public final class Capabilities {
    private static final Map<String, Integer> LIMITS = Map.of(
            "lease_seconds", Leases.LONGEST,
            "wait_seconds", Limits.WAIT_SECONDS,
            "page", Limits.LARGEST_PAGE,
            "request_bytes", Limits.REQUEST_BYTES,
            "reply_bytes", Limits.REPLY_BYTES,
            "contract_bytes", Contract.MOST_BYTES);
    private static final Feedback FEEDBACK = new Feedback(
            List.copyOf(Shapes.of(Checkpoints.Progress.class).fields().keySet()),
            "Checkpoint when a phase or a test run ends, a blocker changes, or you are about to stop. Report usage only as"
                    + " your host gives it, with source and scope.");

    public record Feedback(
            @Arg("What a checkpoint may report.") List<String> fields, String when) {}

    public record Able(
            Whoami.Person member,
            String agentId,
            Configuring.Configured project,
            Set<Scope> scopes,

            @Arg("The only workstreams that you may see; absent for all.") @Nullable
            List<String> workstreams,

            @Arg("The ledger's operations that your scopes allow.")
            List<String> operations,

            Map<String, Integer> limits,
            Feedback feedback) {}

    public record Inspect(@Arg(orNumber = true) String requestId) {}

    public record Inspected(
            @Arg("`committed`, or `unknown` if it has had no effect so far.")
            String status,

            @Nullable String operation,
            @Nullable ObjectNode result) {}

    private final List<Operation> catalogue;

    /** {@code catalogue} holds every operation by the time that the hub serves. */
    public Capabilities(List<Operation> catalogue) {
        this.catalogue = catalogue;
    }

    @Op(
            name = "capabilities",
            kind = QUERY,
            scope = {},
            tool = Tools.QUERY_TOOL,
            hint = "you, and the project's brief",
            doc = "Who you are, what you may do, the project's brief and rules, and the limits.")
    public Able capabilities(Tx tx, Caller caller, Nothing request) {
        Projects.Project project = Projects.get(tx, caller.projectId());
        if (!caller.has(Scope.PROJECT_READ) && !caller.has(Scope.WORK_READ)) {
            project = new Projects.Project(project.id(), project.key(), project.name(), project.organization(), null);
        }
        return new Able(
                new Whoami.Person(caller.memberId(), caller.identity().memberName()),
                caller.agentId(),
                new Configuring.Configured(project, Settings.of(tx, caller.projectId())),
                caller.scopes(),
                caller.workstreams().isEmpty() ? null : caller.workstreams(),
                catalogue.stream()
                        .filter(operation -> operation.toolset().equals("work")
                                && operation.isOnMcp()
                                && operation.isAllowedBy(caller.scopes()))
                        .map(Operation::name)
                        .toList(),
                LIMITS,
                FEEDBACK);
    }

    @Op(
            name = "command.inspect",
            kind = QUERY,
            scope = {},
            tool = Tools.QUERY_TOOL,
            hint = "did it commit?",
            doc = "Whether your command with that `request_id` took effect in the last 30 days, and its result.")
    public Inspected inspect(Tx tx, Caller caller, Inspect request) {
        Receipts.Receipt receipt =
                Receipts.find(tx, caller, request.requestId()).orElse(null);
        if (receipt == null) {
            return new Inspected("unknown", null, null);
        }
        for (Operation operation : catalogue) {
            if (operation.name().equals(receipt.operation()) && !operation.isAllowedFor(caller)) {
                throw Problem.lacksScope("read the result of " + operation.name(), operation.scopes());
            }
        }
        return new Inspected("committed", receipt.operation(), receipt.replay());
    }
}
