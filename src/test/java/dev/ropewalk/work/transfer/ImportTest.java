package dev.ropewalk.work.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ropewalk.testing.Api;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ImportTest extends WithImports {
    private static final String HEADER = "id,title,status,depends_on,parent,labels\n";

    @Test
    void aDryRunSaysWhatARealOneDoesAndASecondRunAddsNothing() {
        Path file = write("a.csv", HEADER + "a,First,done,,,x\nb,Second,,a;c;gone,,x\nc,Third,,b,,\n");
        Importing.Outcome rehearsed = importing(file, true);
        assertThat(total()).isZero();

        assertThat(importing(file)).isEqualTo(rehearsed);
        assertThat(rehearsed.warnings())
                .containsExactly(
                        "Dropped, as dependencies that point nowhere (1): b -> gone",
                        "Dropped, as dependencies that close a cycle (1): c -> b");
        assertThat(task("B").path("depends_on")).hasToString("[\"T-1\",\"T-3\"]");
        assertThat(eligible()).containsExactly("Third");
        assertThat(owner.call("work.list", "label", "x", "status", "accepted")
                        .path("total")
                        .asInt())
                .isEqualTo(1);

        long events = owner.call("events.list").path("last_seq").asLong();
        assertCounts(importing(file), 0, 0, 3);
        assertThat(owner.call("events.list").path("last_seq").asLong()).isEqualTo(events);
    }

    @Test
    void nothingOfAnUnpublishedImportShowsAndTheNextClearsItAway() {
        owner.call("task.create", "title", "Older");
        String id =
                owner.call("import.begin", "origin", "gone").path("import_id").asString();
        owner.call(
                "import.add",
                "import_id",
                id,
                "tasks",
                List.of(Map.of(
                        "id",
                        "s",
                        "title",
                        "Secret",
                        "status",
                        "open",
                        "parent",
                        "T-1",
                        "labels",
                        List.of("x"),
                        "aliases",
                        List.of("s"))));

        assertThat(eligible()).containsExactly("Older");
        assertThat(owner.call("work.search", "query", "secret").path("tasks")).isEmpty();
        assertThat(owner.call("export.read").path("tasks")).hasSize(1);
        owner.refused("not_found", "work.prepare", "task", "s");
        owner.refused("import_running", "import.begin", "origin", "next");
        owner.member("other", "maintainer");
        owner.keyFor("other", "work:plan").refused("not_found", "import.publish", "import_id", id);

        hub.advance(Duration.ofSeconds(11));
        assertCounts(importing(write("a.csv", HEADER + "s,Public,,,,x\n")), 1, 0, 0);
        owner.refused("not_found", "import.publish", "import_id", id);
        assertThat(task("s").path("id").asString()).isEqualTo("T-2");
        assertThat(owner.call("work.search", "query", "secret").path("tasks")).isEmpty();
    }

    @Test
    void aFaultInALateBatchLeavesNothing() {
        String rows =
                IntStream.range(0, 300).mapToObj(i -> "Task " + i + ",src\n").collect(Collectors.joining());
        Path file = write("a.csv", "title,paths\n" + rows + "Last,../outside\n");
        assertThatThrownBy(() -> importing(file)).hasMessageContainingAll("Last", "leaves the repository");
        assertThat(total()).isZero();
        assertThat(owner.call("task.create", "title", "Next").at("/task/id").asString())
                .isEqualTo("T-1");
    }

    @Test
    void twoImportsOfOneFileAtOnceAddItOnce() {
        Path file = write("a.csv", HEADER + "a,First,,,,\nb,Second,,a,,\n");
        var other = CompletableFuture.supplyAsync(() -> importing(file));
        assertThat(List.of(importing(file).created(), other.join().created())).containsExactlyInAnyOrder(0L, 2L);
        assertThat(total()).isEqualTo(2);
    }

    @Test
    void changesAtTheSourceArriveButNeverOverwriteWorkInTheLedger() {
        importing(write("a.csv", HEADER + "a,A,,b,,\nb,B,,,,\nc,C,,,,\nd,D,,,,\ne,E,,later,,\nf,F,,,,\n"));
        owner.call("task.update", "task", "c", "expected_revision", 1, "title", "C, edited here");
        owner.call("work.take", "task", "d");

        Importing.Outcome outcome = importing(
                write(
                        "a.csv",
                        HEADER
                                + "a,A2,,,,new\nb,B,,a,,\nc,C2,,,,\nd,D,done,,,\ne,E,,later,,\nf,F,done,,,\nlater,Later,,,a,\n"));
        assertCounts(outcome, 1, 4, 2);
        assertThat(outcome.warnings()).hasSize(2);
        assertThat(Api.each(owner.call("work.list").path("tasks"), "title"))
                .containsExactly("A2", "B", "C, edited here", "D", "E", "F", "Later");
        assertThat(List.of(task("d"), task("f")))
                .map(task -> task.path("status").asString())
                .containsExactly("claimed", "accepted");
        assertThat(eligible()).containsExactly("C, edited here", "Later");
        assertThat(owner.call("work.list", "label", "new").path("total").asInt())
                .isEqualTo(1);
    }

    @Test
    void aMovedSourceIsKnownAgainAndAnotherWithTheSameIdsOverwritesNothing() {
        importing(write("a.csv", HEADER + "1,Set up,,,,\n2,Parse,,,,\n3,Print,,,,\n"));
        assertCounts(importing(write("moved.csv", HEADER + "1,Set up,,,,\n2,Parse,,,,\n3,Print well,,,,\n")), 0, 1, 2);

        Path other = write("b.csv", HEADER + "1,Set up,,,,\n2,Bake,,1,,\n3,Sell,,,,\n");
        assertThat(importing(other).warnings()).singleElement().asString().contains("2 is T-5");
        assertThat(task("2").path("title").asString()).isEqualTo("Parse");
        assertThat(task("T-5").path("depends_on")).hasToString("[\"T-4\"]");
        assertCounts(importing(other), 0, 0, 3);
    }

    @Test
    void aCycleThroughTheLedgersOwnLinksIsDroppedToo() {
        owner.call("task.create", "title", "Epic");
        owner.call("task.create", "title", "After the epic", "depends_on", List.of("T-1"));
        assertThat(importing(write("a.csv", HEADER + "a,Part,,T-2,T-1,\n")).warnings())
                .containsExactly("Dropped, as dependencies that close a cycle (1): a -> T-2");
        assertThat(eligible()).containsExactly("Part");
    }

    @Test
    void howeverTangledABacklogIsAllOfItCanBeFinished() {
        var random = new Random(11);
        for (int round = 0; round < 6; round++) {
            owner = hub.newProject();
            for (int size : new int[] {12, 24}) {
                var rows = new StringBuilder(HEADER);
                for (int i = 0; i < size; i++) {
                    String dependencies = random.ints(random.nextInt(3), 0, size)
                            .mapToObj(n -> "n" + n)
                            .collect(Collectors.joining(";"));
                    rows.append("n%d,Task %d,,%s,%s,\n"
                            .formatted(i, i, dependencies, random.nextBoolean() ? "n" + random.nextInt(size) : ""));
                }
                importing(write("a.csv", rows.toString()));
            }
            List<String> finished = new ArrayList<>();
            for (JsonNode next = owner.call("work.next").at("/eligible/0/id");
                    !next.isMissingNode();
                    next = owner.call("work.next").at("/eligible/0/id")) {
                task(next.asString())
                        .path("depends_on")
                        .forEach(other -> assertThat(finished).contains(other.asString()));
                assertThat(finished)
                        .containsAll(Api.each(
                                owner.call("work.list", "parent", next, "limit", 100)
                                        .path("tasks"),
                                "id"));
                owner.call("task.cancel", "task", next, "reason", "Done with");
                finished.add(next.asString());
            }
            assertThat(finished).hasSize(24);
        }
    }

    @Test
    void anExportCarriesTheLedgerToAnotherProjectAndChangesNothingInItsOwn() {
        importing(write("a.csv", "id,title,status,workstream,acceptance\nold-1,Done,done,Back End,\"One\nTwo\"\n"));
        owner.call(
                "task.create",
                "title",
                "Épic",
                "specs",
                Map.of("api", "Text"),
                "checks",
                List.of(Map.of("type", "reported", "name", "ci")));
        owner.call(
                "task.create",
                "title",
                "Part",
                "parent",
                "T-2",
                "depends_on",
                List.of("T-1"),
                "paths",
                List.of("src"),
                "priority",
                0);
        owner.call("task.comment", "task", "T-3", "text", "Mind the gap");
        List<JsonNode> before = List.of(task("old-1"), task("T-2"), task("T-3"));
        Path file = write("ledger.jsonl", export());
        assertCounts(importing(file), 0, 0, 3);

        Api first = owner;
        owner = hub.newProject();
        assertThat(importing(file)).isEqualTo(new Importing.Outcome(3, 0, 0, List.of()));
        List<JsonNode> after = List.of(task("old-1"), task("T-2"), task("T-3"));
        assertThat(after).extracting(task -> task.path("source_id").asString()).containsExactly("t-1", "t-2", "t-3");
        Stream.concat(before.stream(), after.stream())
                .forEach(task -> task.asObject().remove("source_id"));
        assertThat(after).isEqualTo(before);
        assertThat(owner.call("work.prepare", "task", "T-3")
                        .at("/comments/0/text")
                        .asString())
                .endsWith(") Mind the gap");
        assertCounts(importing(file), 0, 0, 3);

        owner = first;
        Path edited = write("edited.jsonl", export().replace("Épic", "Epic"));
        owner.call("task.update", "task", "T-3", "expected_revision", 1, "title", "Newer than the file");
        assertCounts(importing(edited), 0, 1, 2);
        assertThat(Api.each(owner.call("work.list").path("tasks"), "title"))
                .containsExactly("Done", "Epic", "Newer than the file");
    }

    @Test
    void aMemberLimitedToAWorkstreamExportsOnlyThatAndCannotImport() {
        importing(write("a.csv", "id,title,workstream,depends_on\na,Hidden,back,\nb,Shown,front,a\n"));
        owner.member("lead", "maintainer", "front");
        Api limited = owner.keyFor("lead", "work:read", "work:plan");
        assertThat(limited.call("export.read").toString()).contains("Shown").doesNotContain("Hidden", "T-1");
        limited.refused("forbidden", "import.begin", "origin", "x");
    }

    private String export() {
        return owner.call("export.read")
                .path("tasks")
                .valueStream()
                .map(task -> task + "\n")
                .collect(Collectors.joining());
    }

    private List<String> eligible() {
        return Api.each(owner.call("work.next").path("eligible"), "title");
    }
}
