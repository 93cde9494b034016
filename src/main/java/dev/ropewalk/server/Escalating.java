package dev.ropewalk.server;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import dev.ropewalk.teams.launch.Trouble;
import dev.ropewalk.work.Events;
import java.util.List;
import java.util.Map;

/** Being stuck is a state of a team and not an event, so this makes an event of it for a project's webhook to post. */
record Escalating(Store store) {
    void look() {
        List<Long> projects = store.read(
                tx -> tx.numbers(
                        "select project_id as n from webhooks w where exists (select 1 from launches where project_id = w.project_id and stopped_at is null)"));
        for (long project : projects) {
            PlainSteps.ofHub(store, project).read((tx, hub) -> {
                List<Trouble.Stuck> stuck =
                        new Trouble().attention(tx, hub, new Nothing()).stuck();
                stuck.forEach(it -> raise(tx, project, it));
                return stuck;
            });
        }
    }

    /** Once, until somebody launches, resumes or stops a team. */
    private static void raise(Tx tx, long project, Trouble.Stuck stuck) {
        String task = stuck.attempt() == null ? null : stuck.attempt().task();
        Map<String, String> data =
                Map.of("summary", "Team " + stuck.team() + (task == null ? "" : ", " + task) + ": " + stuck.why());
        if (!tx.exists(
                "select 1 from events where task_id is null and project_id + 0 = ? and type = 'team.stuck' and data = ? and seq > (select max(seq)"
                        + " from events where task_id is null and project_id + 0 = ? and type like 'team.%' and type <> 'team.stuck')",
                project, Json.text(data), project)) {
            tx.needWrite(project);
            Events.addOfHub(tx, project, "team.stuck", data);
        }
    }
}
