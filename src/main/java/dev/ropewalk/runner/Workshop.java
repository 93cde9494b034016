package dev.ropewalk.runner;

import dev.ropewalk.client.HubClient;
import dev.ropewalk.runner.git.Remote;
import dev.ropewalk.runner.git.Repository;
import dev.ropewalk.runner.git.Worktrees;
import dev.ropewalk.runner.process.Enclosure;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;

/**
 * All that a runner's attempts share.
 *
 * @param home where its worktrees lie
 * @param merging a lock for each integration branch
 */
record Workshop(
        HubClient hub,
        RunnerFile file,
        Path home,
        Enclosure enclosure,
        Repository repository,
        Remote remote,
        Worktrees worktrees,
        Map<String, Lock> merging,
        Consumer<String> say) {}
