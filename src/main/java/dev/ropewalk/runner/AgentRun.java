package dev.ropewalk.runner;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Folders;
import dev.ropewalk.core.Json;
import dev.ropewalk.runner.git.Worktree;
import dev.ropewalk.runner.hosts.AgentHost;
import dev.ropewalk.runner.hosts.Reading;
import dev.ropewalk.teams.attempts.Attempt;
import dev.ropewalk.teams.dispatch.Assignment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prepares an agent's folder, and runs it there. */
record AgentRun(Shift shift, Assignment.Agent agent) {

    Shift.Result run() {
        Workshop shop = shift.shop;
        Assignment job = shift.assignment;
        if (job.kind() == Attempt.Kind.MANAGE) {
            return start(null, "");
        }
        if (job.kind() == Attempt.Kind.WORK) {
            Worktree worktree = shop.worktrees().forTask(requireNonNull(job.task()), requireNonNull(job.branch()));
            return start(worktree, mergeInto(worktree));
        }
        String commit = Optional.ofNullable(job.head())
                .flatMap(shop.remote()::obtain)
                .or(() -> shop.repository().commit(shop.repository().baseRef()))
                .orElseThrow();
        try {
            return start(
                    shop.worktrees().forReading(job.attemptId(), commit),
                    "The base branch is " + shop.repository().baseBranch() + ".\n");
        } finally {
            shop.worktrees().removeIfSaved(job.attemptId(), commit);
        }
    }

    /** Merges what the task builds on. What cannot be merged without touching unsaved work, or conflicts, is left to the agent. */
    private String mergeInto(Worktree worktree) {
        List<String> left = new ArrayList<>();
        boolean clean = shift.assignment.heads().isEmpty() || worktree.isClean();
        for (String head : shift.assignment.heads()) {
            BooleanSupplier merges = () -> worktree.merge(head, "Merge what " + shift.assignment.task() + " builds on")
                    .isEmpty();
            boolean merged = clean
                    ? merges.getAsBoolean() || (shift.shop.remote().obtain(head).isPresent() && merges.getAsBoolean())
                    : worktree.contains(head);
            if (!merged) {
                left.add(head);
            }
        }
        return left.isEmpty()
                ? ""
                : "This task builds on commits that the runner could not merge for you. Merge those that exist: "
                        + String.join(" ", left) + "\n";
    }

    private Shift.Result start(@Nullable Worktree worktree, String advice) {
        Workshop shop = shift.shop;
        if (worktree != null && shift.assignment.kind() != Attempt.Kind.PLAN && !shift.setUp(worktree)) {
            throw new Shift.Halt(Attempt.Outcome.SETUP_FAILED, "`setup` failed, so no agent was started.");
        }
        RunnerFile.Program program = requireNonNull(shop.file().runtimes().get(agent.runtime()));
        Path scratch = Folders.temporary("attempt");
        try {
            String mcpUrl =
                    shop.hub().target().base().at(HubClient.mcpPath(shop.hub().project()))
                            + (worktree == null ? "?toolsets=teams" : "?toolsets=work,code,evals");
            String verify = worktree == null ? null : shop.file().verify();
            AgentHost.Invocation invocation = program.host()
                    .invocation(new AgentHost.Errand(
                            mcpUrl,
                            agent.model(),
                            agent.effort(),
                            verify,
                            worktree == null,
                            worktree == null
                                    ? List.of()
                                    : List.of(shop.repository().gitFolder(), worktree.gitFolder()),
                            scratch,
                            new Environment(shop.enclosure().inherited())));
            Reading reading = shift.readAs(program.host());
            int exitCode = shift.execute(
                    Stream.of(program.command(), invocation.arguments(), program.arguments())
                            .flatMap(List::stream)
                            .toList(),
                    worktree == null ? scratch : worktree.folder(),
                    variables(mcpUrl, invocation),
                    agent.prompt()
                            + advice
                            + (verify == null
                                    ? ""
                                    : "A delivery must pass this command on a clean checkout: " + verify + "\n"),
                    reading::line);
            Attempt.Outcome outcome = reading.hitQuota(exitCode)
                    ? Attempt.Outcome.QUOTA
                    : exitCode == 0 && !reading.hasFailed() ? Attempt.Outcome.DONE : Attempt.Outcome.FAILED;
            return new Shift.Result(
                    outcome, ("It exited with code " + exitCode + ".\n" + shift.transcript.tail()).strip(), null);
        } finally {
            Folders.delete(scratch);
        }
    }

    private Map<String, String> variables(String mcpUrl, AgentHost.Invocation invocation) {
        HubClient hub = shift.shop.hub();
        Map<String, String> variables = new HashMap<>(shift.shop.repository().author());
        variables.putAll(invocation.variables());
        variables.putAll(Map.of(
                AgentHost.KEY,
                agent.key(),
                "ROPEWALK_MCP_URL",
                mcpUrl,
                "ROPEWALK_API_BASE",
                hub.target().base().toString(),
                "ROPEWALK_PROJECT",
                hub.project(),
                "ROPEWALK_KIND",
                Json.tree(shift.assignment.kind()).asString(),
                "ROPEWALK_TASK",
                Objects.toString(shift.assignment.task(), ""),
                "ROPEWALK_SESSION",
                Objects.toString(agent.sessionId(), ""),
                "ROPEWALK_FENCE",
                Objects.toString(agent.fence(), "")));
        return variables;
    }
}
