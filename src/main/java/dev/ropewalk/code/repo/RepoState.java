package dev.ropewalk.code.repo;

import dev.ropewalk.store.Tx;
import org.jspecify.annotations.Nullable;

/**
 * A project's repository as the database has it.
 *
 * @param main the full name of the main branch; absent until the first push
 */
public record RepoState(
        long project, long generation, @Nullable String main, boolean handlerNetwork) {
    public static RepoState read(Tx tx, long project) {
        return tx.one(
                        "select generation, main_branch, handler_network from repositories where project_id = ?",
                        row -> new RepoState(
                                project,
                                row.number("generation"),
                                row.textOrNull("main_branch"),
                                row.flag("handler_network")),
                        project)
                .orElse(new RepoState(project, 0, null, false));
    }

    /** The main branch as people name it. */
    public @Nullable String mainBranch() {
        return main == null ? null : Refs.shortName(main);
    }

    public static void setMain(Tx tx, long project, String ref) {
        create(tx, project);
        tx.update("update repositories set main_branch = ? where project_id = ?", ref, project);
    }

    public static void setHandlerNetwork(Tx tx, long project, boolean granted) {
        create(tx, project);
        tx.update("update repositories set handler_network = ? where project_id = ?", granted, project);
    }

    /** After a restore, a node's copy may have a generation that the database is about to reach with other packs. */
    public static void outdateReplicas(Tx tx) {
        tx.update("update repositories set generation = ?", tx.now());
    }

    static void advance(Tx tx, long project) {
        create(tx, project);
        tx.update("update repositories set generation = generation + 1 where project_id = ?", project);
    }

    private static void create(Tx tx, long project) {
        tx.update("insert into repositories (project_id) values (?) on conflict do nothing", project);
    }
}
