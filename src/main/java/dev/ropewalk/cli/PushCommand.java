package dev.ropewalk.cli;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.client.Failures;
import dev.ropewalk.client.Git;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "push",
        description = "Send a checkout's current branch to the hub, or a plain folder as one commit.",
        footer = {"  ropewalk push", "  ropewalk push examples/shop"})
final class PushCommand extends ClientCommand {
    private record Pushed(String commit, String ref) {}

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "Default: the current folder.")
    @Nullable
    Path named;

    @Option(
            names = "--branch",
            paramLabel = "NAME",
            description = "The hub's branch. Default: the checkout's; for a folder, the main one.")
    @Nullable
    String branch;

    @Option(
            names = {"-m", "--message"},
            paramLabel = "TEXT",
            description = "The message of a folder's commit.")
    String message = "Push a folder";

    @Option(
            names = "--force",
            description = "Replace the hub's branch even if it has commits or files that are not yours.")
    boolean force;

    @Override
    protected void run(HubClient hub) {
        Path folder = requireNonNullElse(named, Path.of("")).toAbsolutePath().normalize();
        if (!Files.isDirectory(folder)) {
            throw Failures.misconfigured(folder + " is not a folder.", "Name a checkout or a folder of code.");
        }
        // This also renews a login that has run out, and gives a bad key the usual error.
        String main =
                hub.call("repository.get", Json.object()).path("main_branch").asString("main");
        String url = hub.gitUrl();
        Git git = Git.at(folder).with(hub.gitVariables());
        // A folder that is named inside some checkout is sent alone: its user did not ask for all around it.
        if (Files.exists(folder.resolve(".git")) || (named == null && git.succeeds("rev-parse", "--git-dir"))) {
            Terminal.json(pushCheckout(git, url));
        } else {
            String ref = "refs/heads/" + requireNonNullElse(branch, main);
            Terminal.json(WorkingTree.asRepository(git, aside -> pushFolder(aside, url, ref)));
        }
    }

    private Pushed pushCheckout(Git git, String url) {
        String ref = branch != null
                ? "refs/heads/" + branch
                : git.ask("symbolic-ref", "-q", "HEAD")
                        .orElseThrow(() ->
                                Failures.misconfigured("The checkout is on no branch.", "Name one with --branch."));
        String commit = git.ask("rev-parse", "--verify", "HEAD")
                .orElseThrow(() -> Failures.misconfigured("The checkout has no commit yet.", "Commit, then push."));
        if (!git.run("status", "--porcelain").isEmpty()) {
            Terminal.note("The checkout has changes that are not committed; they are not sent.");
        }
        if (git.run("rev-parse", "--is-shallow-repository").equals("true")) {
            Terminal.note("The checkout is shallow. If the hub lacks its history, run `git fetch --unshallow` first.");
        }
        return push(git, url, commit, ref);
    }

    private Pushed pushFolder(Git git, String url, String ref) {
        String parent = null;
        if (!git.run("ls-remote", url, ref).isEmpty()) {
            git.run("fetch", "-q", "--depth=1", url, ref);
            parent = git.run("rev-parse", "FETCH_HEAD");
        }
        String commit = FolderCommit.make(git, parent, message);
        if (parent != null && !force) {
            FolderCommit.requireNothingLost(git, parent, commit);
        }
        return push(git, url, commit, ref);
    }

    private Pushed push(Git git, String url, String commit, String ref) {
        git.require("", "push", "--quiet", url, (force ? "+" : "") + commit + ":" + ref)
                .account()
                .lines()
                .forEach(Terminal::note);
        return new Pushed(commit, ref);
    }
}
