package dev.ropewalk.cli.demo;

import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.TextFiles;
import dev.ropewalk.runner.RunnerFile;
import dev.ropewalk.runner.Supervisor;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The team of {@code examples/team}, launched under a real runner. */
final class BookTeam implements AutoCloseable {
    private final Supervisor supervisor;

    BookTeam(Desk owner) {
        String label = "book";
        owner.call(
                "team_create",
                Map.of(
                        "expectedContext",
                        owner.call("app_get_connection_info", Map.of()).path("context"),
                        "runtimeSelectionVersion",
                        1,
                        "teamName",
                        "book",
                        "description",
                        "Writes a book on ropemaking, a chapter at a time.",
                        "members",
                        List.of(Map.of(
                                "name", "writer", "role", "writer", "runtime", "scripted", "labels", List.of(label)))));
        owner.call(
                "task.create_many",
                Map.of(
                        "tasks",
                        List.of(
                                Map.of(
                                        "title",
                                        "Write the chapter on spinning",
                                        "labels",
                                        List.of(label),
                                        "ref",
                                        "spin"),
                                Map.of(
                                        "title",
                                        "Write the chapter on laying",
                                        "labels",
                                        List.of(label),
                                        "depends_on",
                                        List.of("spin")))));
        owner.call("team.launch", Map.of("teamName", "book", "integrate", "night"));

        // The runner pushes the branch that it starts from, and the maintainer moves main meanwhile.
        owner.run("git", "checkout", "-q", "-b", "book");
        // Its one script is our own, so the demo does without bubblewrap.
        Path given = owner.checkout().resolve("team/runner.toml");
        Path unconfined = given.resolveSibling("unconfined.toml");
        TextFiles.replace(
                unconfined, "confine = false\n" + TextFiles.read(given).replace("verify.sh", "team/verify.sh"));
        supervisor = new Supervisor(
                owner.hub(),
                owner.env(),
                owner.checkout(),
                RunnerFile.read(unconfined, owner.env()),
                said -> Terminal.note("runner: " + said));
    }

    void run() {
        supervisor.run();
    }

    @Override
    public void close() {
        supervisor.close();
    }
}
