package dev.ropewalk.runner.git;

import dev.ropewalk.client.Git;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Problem;
import java.util.Map;
import java.util.Optional;

/** The hub's copy of the repository. */
public final class Remote {
    private final Repository repository;
    private final HubClient hub;
    private String pushedBase = "";

    public Remote(Repository repository, HubClient hub) {
        this.repository = repository;
        this.hub = hub;
    }

    /** The name by which an agent can merge the hub's branch, once {@link #tip} has fetched it. */
    public static String tracking(String branch) {
        return "ropewalk/" + branch;
    }

    /** Pushes the base branch if it has moved, so that the hub's diffs start from it. Returns git's refusal, if any. */
    public synchronized Optional<String> pushBase() {
        String commit = repository.commit(repository.baseRef()).orElse(pushedBase);
        if (commit.equals(pushedBase)) {
            return Optional.empty();
        }
        Optional<String> refusal = push(commit, repository.baseBranch(), false);
        pushedBase = commit;
        return refusal;
    }

    /** Returns git's refusal, if any. */
    public Optional<String> push(String commit, String branch, boolean force) {
        Git.Result result = exchange("push", (force ? "+" : "") + commit + ":refs/heads/" + branch);
        return result.ok() ? Optional.empty() : Optional.of(result.account());
    }

    /** The commit, fetched if another machine made it. */
    public Optional<String> obtain(String head) {
        return repository
                .commit(head)
                .or(() -> exchange("fetch", head).ok() ? repository.commit(head) : Optional.empty());
    }

    /** Where the hub's branch is; nothing if it has no such branch. */
    public Optional<String> tip(String branch) {
        String ref = "refs/remotes/" + tracking(branch);
        Git.Result result = exchange("fetch", "+refs/heads/" + branch + ":" + ref);
        if (!result.ok() && !result.account().contains("couldn't find remote ref")) {
            throw Problem.conflict(
                    "git_failed",
                    "Could not fetch " + branch + ": " + result.account(),
                    "Check that the runner's key has code:read.");
        }
        return result.ok() ? repository.commit(ref) : Optional.empty();
    }

    public void track(String branch, String commit) {
        repository.git.run("update-ref", "refs/remotes/" + tracking(branch), commit);
    }

    /** Brings the checkout's branch of that name up to what was pushed, unless a person has it checked out or has added to it. */
    public void follow(String branch, String commit) {
        track(branch, commit);
        var _ = repository.git.succeeds("fetch", "-q", "--no-write-fetch-head", ".", commit + ":refs/heads/" + branch);
    }

    private Git.Result exchange(String verb, String refspec) {
        Git.Result result = once(verb, refspec);
        if (result.ok() || result.account().contains("couldn't find remote ref")) {
            return result;
        }
        // This renews a login that has run out, and throws if the hub is away, which is no refusal of git's.
        hub.callHub("whoami", Map.of());
        return once(verb, refspec);
    }

    private Git.Result once(String verb, String refspec) {
        return repository
                .git
                .with(hub.gitVariables())
                .with(Map.of(
                        "LC_ALL",
                        "C",
                        "GIT_ALLOW_PROTOCOL",
                        "http:https",
                        "GIT_HTTP_LOW_SPEED_LIMIT",
                        "1",
                        "GIT_HTTP_LOW_SPEED_TIME",
                        "300"))
                .attempt(
                        verb,
                        "-q",
                        "--no-recurse-submodules",
                        verb.equals("push") ? "--no-follow-tags" : "--no-tags",
                        hub.gitUrl(),
                        refspec);
    }
}
