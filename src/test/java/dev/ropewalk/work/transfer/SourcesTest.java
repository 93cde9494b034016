package dev.ropewalk.work.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SourcesTest extends WithImports {
    @Test
    void backlogMdIsReadAsItsUsersHaveWrittenIt() {
        write("backlog/tasks/readme.md", "# Tasks\n");
        write("backlog/completed/back-4.10 - Old.md", "---\nid: BACK-4.10\ntitle: Old\nstatus: To do\n---\n");
        write("backlog/archive/tasks/back-7 - Dropped.md", "---\nid: BACK-7\ntitle: Dropped\nstatus: To Do\n---");
        write("backlog/drafts/draft-7 - Idea.md", "---\nid: DRAFT-7\ntitle: Idea\nparent_task_id: 4.10\n---\n");
        write("backlog/tasks/back-7 - New.md", "\uFEFF" + """
                ---
                id: BACK-7
                title: >-
                  Folded:
                  title
                status: In Progress
                assignee: [@dev, @reviewer]
                reporter: @dev
                priority: high
                dependencies: [task-4.10]
                ---
                ## Description
                <!-- SECTION:DESCRIPTION:BEGIN -->
                Before
                ---
                ## Still the description
                <!-- SECTION:DESCRIPTION:END -->
                ## Acceptance Criteria
                - [x] #1 One
                - [ ] #2 Two
                  goes on
                ## Implementation Plan
                ```
                ## Not a heading
                ```
                ## Comments
                <!-- COMMENTS:BEGIN -->
                author: @dev
                created: 2026-07-09 22:13
                ---
                Begun
                ---
                <!-- COMMENTS:END -->
                """.replace("\n", "\r\n"));

        assertThat(String.join("\n", importing(folder).warnings()))
                .contains("readme.md", "is BACK-7~2", "under way (1): BACK-7");
        assertHas(
                "back-7",
                "title",
                "Folded: title",
                "status",
                "open",
                "priority",
                1,
                "depends_on",
                List.of("T-1"),
                "description",
                "Before\n---\n## Still the description",
                "acceptance",
                List.of("[done] One", "Two\ngoes on"),
                "specs",
                Map.of(
                        "Implementation Plan",
                        "```\n## Not a heading\n```",
                        "Imported fields",
                        "assignee: @dev, @reviewer\nreporter: @dev"));
        assertThat(owner.call("work.prepare", "task", "back-7")
                        .at("/comments/0/text")
                        .asString())
                .isEqualTo("(@dev, 2026-07-09T22:13:00Z) Begun");
        assertHas("BACK-4.10", "status", "accepted");
        assertHas("BACK-7~2", "status", "cancelled");
        assertHas("DRAFT-7", "blocked_by", List.of("wait"), "labels", List.of("on-hold", "draft"), "parent", "T-1");
        assertCounts(importing(folder.resolve("backlog")), 0, 0, 4);
    }

    @Test
    void beadsIssuesBecomeTasksAndItsScratchIsAccountedFor() {
        Path file = write(".beads/issues.jsonl", "\uFEFF" + """
                {"_type":"memory","key":"k"}
                {"id":"bd-1","title":"Epic","status":"open","priority":0,"issue_type":"epic","created_at":"2026-01-01T10:00:00.123456789-08:00"}

                {"id":"bd-2","title":"Part","status":"closed","design":"Plan","dependencies":[\
                {"depends_on_id":"bd-1","type":"parent-child"},{"depends_on_id":"bd-3","type":"blocks"},{"depends_on_id":"bd-1","type":"related"}]}
                {"id":"bd-3","title":"Scratch","status":"open","ephemeral":true}
                {"id":"bd-4","title":"Gone","status":"tombstone"}
                """);
        assertThat(importing(file).warnings()).hasSize(4).anyMatch(line -> line.endsWith("bd-2 -> bd-3"));
        assertHas("bd-1", "priority", 0, "labels", List.of("epic"));
        assertHas(
                "bd-2",
                "status",
                "accepted",
                "parent",
                "T-1",
                "depends_on",
                List.of(),
                "specs",
                Map.of("Design", "Plan", "Imported fields", "related: bd-1"));
        assertThat(owner.call("export.read").at("/tasks/0/created_at").asString())
                .isEqualTo("2026-01-01T18:00:00.123Z");
    }

    @Test
    void taskMastersTagsAndBothKindsOfSubtaskDependencyAreKeptApart() {
        String large = "word ".repeat(26_000).strip();
        importing(write("tasks.json", """
                {"master": {"tasks": [
                   {"id": 2, "title": "Top", "priority": "low", "details": "%s", "dependencies": null, "subtasks": [
                     {"id": 1, "title": "One", "status": "done", "parentId": "undefined"},
                     {"id": 10, "title": "Ten", "dependencies": [1]},
                     {"id": "3", "title": "Three", "dependencies": [2.10, "2.1"]}]}], "metadata": {}},
                 "next": {"tasks": [{"id": "1", "title": "Other"}, {"id": 2, "title": "Last", "dependencies": [1]}]}}
                """.formatted(large)));
        assertHas("2", "title", "Top", "specs", Map.of("Details", large));
        assertHas("2.10", "parent", "T-1", "depends_on", List.of("T-2"), "priority", 3);
        assertHas("2.3", "depends_on", List.of("T-2", "T-3"));
        assertHas("next:2", "depends_on", List.of("T-5"), "labels", List.of("next"));
    }

    @Test
    void aTableGivesTheSameTasksHoweverItWasSaved() {
        importing(write("tasks.csv", "id,title,priority,depends_on\n1,\"Café, au lait\",1,\n2,Tea,low,1\n"));
        for (String saved : List.of(
                "\uFEFFID;Title;Priority;Depends On\r\n1;Café, au lait;1,0;\r\n;;;\r\n2;Tea;LOW;1\r\n\r\n",
                "Task\n\nid\t title \tpriority\tblocked by\t\n1\tCafé, au lait\tP1\n2\t Tea\tlow\t1.0\t\n",
                "sep=,\n\"Dependencies\",\"Summary\",\"Issue key\",\"Priority\"\n\"\", \"Café, au lait\",1,High\n1,Tea,2,Low")) {
            assertCounts(importing(write("tasks.csv", saved)), 0, 0, 2);
        }
    }

    @Test
    void aTimeIsReadIfItBeginsWithItsYearAndOtherwiseKeptAsText() {
        importing(write(
                "tasks.csv",
                "title,created\nA,2026/03/04\nB,2026-03-04 05:30+0530\nC,2026-03-04T01:00:00 +01\nD,03/04/2026\n"));
        assertThat(Api.each(owner.call("export.read").path("tasks"), "created_at")
                        .subList(0, 3))
                .containsOnly("2026-03-04T00:00:00Z");
        assertHas("T-4", "specs", Map.of("Imported fields", "created: 03/04/2026"));
    }

    @Test
    void rowsWithoutIdsAreKnownByTheirTitlesInAnyOrder() {
        String endless = "Long ".repeat(200).strip();
        importing(write("tasks.csv", "title,depends_on\nSame,\nSame,\nAfter,Same\n" + endless + ",\n"));
        assertCounts(
                importing(write("tasks.csv", "title,depends_on\n" + endless + ",\nNew,\nAfter,same\nSame,\nSame,\n")),
                1,
                0,
                4);
        assertHas("T-3", "depends_on", List.of("T-1"));
        assertHas("T-4", "specs", Map.of("Full title", endless));
    }

    @Test
    void aFaultyFileIsRefusedAtItsPlaceAndNothingOfItArrives() throws IOException {
        Map<Path, String> faults = Map.of(
                write("a.csv", "id,owner\n1,dev\n"), "no column named title",
                write("b.csv", "id,title\n1,Fine\n2,\n"), "b.csv, row 3 has no title",
                write("c.csv", "title\nFine\nOne, two\n"), "c.csv, row 3 has more cells",
                write("d.csv", "title\nFine\n\"Open\n"), "unclosed quote",
                write("e.jsonl", "{\"title\":\"Fine\"}\n{\"title\":\"Cut"), "e.jsonl, line 2",
                write("f.jsonl", "{\"title\":\"Fine\"}\n{\"id\":1,\"title\":\"a\\u0000\"}"),
                        "f.jsonl, line 2: `title` holds a NUL",
                write("g.json", "{\"name\": \"package\"}"), "neither",
                write("h/tasks/a.md", "---\ntitle: [\n---\n").getParent().getParent(), "a.md",
                Files.writeString(folder.resolve("i.csv"), "title\nCafé\n", ISO_8859_1), "Cannot read",
                folder.resolve("missing"), "no such file");
        faults.forEach((path, said) -> assertThatThrownBy(() -> importing(path)).hasMessageContaining(said));
        assertThat(total()).isZero();
    }

    private void assertHas(String name, Object... fields) {
        JsonNode task = task(name);
        Api.object(fields)
                .forEachEntry((field, value) ->
                        assertThat(task.path(field)).as("%s of %s", field, name).isEqualTo(value));
    }

    @Test
    void noAgentGetsATaskOnHoldUntilAPersonOrItsSourceReleasesIt() {
        String table = "id,title,status\na,Idea,draft\nb,Later,%s\nc,Now,%s\n";
        Path file = write("tasks.csv", table.formatted("deferred", "open"));
        importing(file);
        assertThat(Job.eligible(owner)).containsExactly("T-3");
        owner.refused("wait_open", "work.take", "task", "a");
        assertThat(owner.call("work.attention").path("questions")).isEmpty();

        owner.call(
                "wait.resolve",
                "wait_id",
                owner.call("work.observe", "task", "a").at("/waits/0/wait_id"),
                "answer",
                "Go");
        assertCounts(importing(file), 0, 0, 3);
        assertThat(Job.eligible(owner)).containsExactly("T-1", "T-3");

        importing(write("tasks.csv", table.formatted("open", "blocked")));
        assertThat(Job.eligible(owner)).containsExactly("T-1", "T-2");
    }
}
