package dev.ropewalk.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.OnBothDatabases;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReadersTest extends OnBothDatabases {
    private List<String> glob(String pattern) {
        return owner.call("file_glob", "pattern", pattern)
                .path("paths")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    @Test
    void globsMatchAtTheRootAndWithBracesAndAMalformedOneIsAnError() {
        Checkout.pushed(owner, "a.py", "", "src/B.java", "", "src/web/c.ts", "");
        assertThat(glob("**/*.py")).containsExactly("a.py");
        assertThat(glob("**/*.{java,ts}")).containsExactly("src/B.java", "src/web/c.ts");
        assertThat(glob("./src/*")).containsExactly("src/B.java");
        owner.refused("invalid_request", "file_glob", "pattern", "*.{java");
    }

    @Test
    void linesAreFoundWhateverEndsThemAndHoweverLongTheyAre() {
        Checkout.pushed(
                owner,
                "crlf.txt",
                "hay\r\nneedle\r\n",
                "last.txt",
                "hay\nneedle",
                "nul.c",
                "needle\n\0",
                "long.js",
                "é".repeat(500_000) + "needle" + "é".repeat(500_000));
        assertThat(Api.each(owner.call("code_grep", "pattern", "^needle$").path("matches"), "text"))
                .containsExactly("needle", "needle");
        JsonNode found = owner.call("code_grep", "pattern", "needle");
        assertThat(found.at("/matches/2/text").asString())
                .matches("\\[cut]…é+needleé+…\\[cut]")
                .hasSizeLessThan(520);
        assertThat(found.path("binary")).extracting(JsonNode::asString).containsExactly("nul.c");
        assertThat(owner.call("file_read", "path", "nul.c").path("binary").asBoolean())
                .isTrue();
        assertThat(Json.bytes(owner.call("file_read", "path", "long.js"))).hasSizeBetween(20_000, Limits.REPLY_BYTES);
    }

    @Test
    void noLineOfALargeFileIsLostOrDoubledWhereItsPiecesMeet() {
        String text = IntStream.range(0, 12_288)
                .mapToObj(i -> "word%05d of hay".formatted(i).substring(0, 15) + "\n")
                .collect(Collectors.joining());
        Checkout.pushed(owner, "even.txt", text, "odd.txt", "x" + text, "long.txt", "y".repeat(600_000) + text);
        for (int line : List.of(0, 4_095, 4_096, 4_097, 8_191, 8_192, 12_287)) {
            assertThat(Api.each(
                            owner.call("code_grep", "pattern", "word%05d".formatted(line))
                                    .path("matches"),
                            "line"))
                    .isEqualTo(Collections.nCopies(3, Integer.toString(line + 1)));
        }
        assertThat(owner.call("code_grep", "pattern", "word", "mode", "count")
                        .path("total")
                        .asInt())
                .isEqualTo(3 * 12_288);
    }

    @Test
    void aPushBetweenTwoPagesChangesNeither() {
        Checkout checkout = Checkout.pushed(owner, "b.txt", "needle\n".repeat(51));
        JsonNode first = owner.call("code_grep", "pattern", "needle", "limit", 50);
        checkout.commit("a.txt", "needle\n", "b.txt", "gone\n");
        checkout.push(owner, "main");
        JsonNode second =
                owner.call("code_grep", "pattern", "needle", "limit", 50, "cursor", first.path("next_cursor"));
        assertThat(Api.each(second.path("matches"), "line")).containsExactly("51");
        assertThat(second.has("next_cursor")).isFalse();
        owner.refused("invalid_request", "code_grep", "pattern", "needle", "cursor", "51");
    }

    @Test
    void linksAndSubmodulesAreNamedAndNeverEntered() throws IOException {
        Checkout checkout = Checkout.create();
        Path outside = Files.writeString(Scratch.folder().resolve("outside.txt"), "needle\n");
        Files.createSymbolicLink(checkout.folder().resolve("out"), outside);
        Files.createSymbolicLink(checkout.folder().resolve("self"), Path.of("self"));
        Files.createSymbolicLink(checkout.folder().resolve("near"), Path.of("a.txt"));
        checkout.git(
                "update-index", "--add", "--cacheinfo", "160000," + checkout.commit("a.txt", "needle\n") + ",vendor");
        checkout.git("commit", "-qm", "Add a submodule");
        checkout.push(owner, "main");
        assertThat(Api.each(owner.call("tree_list").path("entries"), "type"))
                .containsExactly("file", "symlink", "symlink", "symlink", "submodule");
        assertThat(Api.each(owner.call("code_grep", "pattern", "needle").path("matches"), "path"))
                .containsExactly("a.txt");
        assertThat(Mcp.of(owner).text("file_read", "path", "out")).startsWith("[symbolic link to " + outside + "]");
        assertThat(owner.refused("invalid_request", "file_read", "path", "vendor/lib.c")
                        .path("message")
                        .asString())
                .contains("is a submodule");
        assertThat(owner.refused("invalid_request", "code_grep", "pattern", "x", "path", "near")
                        .path("message")
                        .asString())
                .contains("symbolic link");
    }

    @Test
    void noPathRefOrCommitReadsOutsideTheProject() {
        Api other = hub.newProject();
        String foreign = Checkout.pushed(other, "secret.txt", "needle\n").git("rev-parse", "HEAD");
        Checkout.pushed(owner, "a.txt", "hay\n");
        for (String ref : List.of(
                foreign,
                foreign.substring(0, 8),
                "../../HEAD",
                "main:a.txt",
                "main^{tree}",
                "main@{1}",
                "main~9",
                "--all")) {
            owner.refused("not_found", "tree_list", "ref", ref);
        }
        owner.refused("not_found", "code_grep", "pattern", "needle", "cursor", foreign + ".0");
        owner.refused("not_found", "code_diff", "head", "main", "base", foreign);
        owner.refused("invalid_request", "file_read", "path", "../../../owner.key");
        owner.refused(
                "not_found",
                "file_read",
                "path",
                hub.data().resolve("owner.key").toString());
        assertThat(Checkout.create()
                        .run("git", "fetch", Checkout.url(owner), foreign)
                        .exit())
                .isNotZero();
        Api stranger = other.member("dev", "developer").in(owner.project());
        assertThat(Api.send(stranger.request("/v1/projects/" + owner.project() + "/read/a.txt"))
                        .statusCode())
                .isEqualTo(404);
    }

    @Test
    void theRawReadGivesExactBytesThatNoBrowserWouldRun() {
        Checkout.pushed(owner, "web/a page+1.html", "\uFEFF<script>x</script>\r\n");
        HttpResponse<String> reply =
                Api.send(owner.request("/v1/projects/" + owner.project() + "/read/web/a%20page+1.html?ref=main"));
        assertThat(reply.body()).isEqualTo("\uFEFF<script>x</script>\r\n");
        assertThat(reply.headers().firstValue("Content-Type")).hasValue("application/octet-stream");
        assertThat(reply.headers().firstValue("X-Content-Type-Options")).hasValue("nosniff");
    }

    @Test
    void aLongFileIsReadWholeByOffsetsAndABatchSharesOneReply() {
        String text =
                IntStream.range(0, 5_000).mapToObj(i -> "line \"" + i + "\"\n").collect(Collectors.joining());
        Checkout.pushed(owner, "big.txt", text, "big2.txt", text, "small.txt", "tiny\n");
        StringBuilder read = new StringBuilder();
        for (int offset = 1; offset > 0; ) {
            JsonNode part = owner.call("file_read", "path", "/big.txt", "offset", offset);
            assertThat(part.path("total_lines").asInt()).isEqualTo(5_000);
            read.append(part.path("text").asString());
            offset = part.path("next_offset").asInt(0);
        }
        assertThat(read.toString()).isEqualTo(text);
        JsonNode batch =
                owner.call("files_read_batch", "paths", List.of("big.txt", "none.txt", "big2.txt", "./small.txt"));
        assertThat(Json.bytes(batch)).hasSizeLessThan(Limits.REPLY_BYTES);
        assertThat(batch.at("/files/0/next_offset").asInt()).isGreaterThan(500);
        assertThat(batch.at("/files/2/next_offset").asInt()).isGreaterThan(500);
        assertThat(batch.at("/files/1/error/code").asString()).isEqualTo("not_found");
        assertThat(batch.at("/files/3/text").asString()).isEqualTo("tiny\n");
    }

    @Test
    void aDiffStartsAtTheMergeBaseAndPagesThroughALongPatch() {
        Checkout checkout = Checkout.pushed(owner, "a.txt", "one\ntwo\n", "old.txt", "same\n", "gone.txt", "bye\n");
        checkout.git("checkout", "-qb", "fix");
        checkout.git("mv", "old.txt", "new.txt");
        checkout.git("rm", "-q", "gone.txt");
        checkout.commit("a.txt", "one\n++three\n", "z.txt", "a line of some length\n".repeat(4_000), "b.bin", "\0");
        checkout.push(owner, "fix");
        owner.call("file.commit", "path", "later.txt", "text", "x", "base", "main");
        List<JsonNode> files = Checkout.allPages(owner, "code_diff", "files", "head", "fix");
        assertThat(files.stream()
                        .map(file -> Stream.of("path", "status", "additions", "deletions")
                                .map(field -> file.path(field).asString())
                                .collect(Collectors.joining(" ")))
                        .distinct())
                .containsExactlyInAnyOrder(
                        "a.txt modified 1 1",
                        "b.bin added 0 0",
                        "gone.txt deleted 0 1",
                        "new.txt renamed 0 0",
                        "z.txt added 4000 0");
        assertThat(files.stream()
                        .filter(file -> file.path("path").asString().equals("z.txt"))
                        .map(file -> file.path("patch").asString())
                        .collect(Collectors.joining()))
                .isEqualTo("@@ -0,0 +1,4000 @@\n" + "+a line of some length\n".repeat(4_000));
        assertThat(owner.call("code_diff", "head", "fix", "path", "b.bin")
                        .at("/files/0/binary")
                        .asBoolean())
                .isTrue();
        owner.refused("not_found", "code_diff", "head", "fix", "path", "typo");
    }

    @Test
    void overMcpTheReadersSpeakPlainTextAndTheToolsetIsSmall() {
        Checkout.pushed(owner, "a.txt", "one\ntwo\nthree\ntwo\n");
        Mcp mcp = Mcp.of(owner).with("toolsets=code");
        assertThat(mcp.text("code_grep", "pattern", "two", "context", 1))
                .startsWith("a.txt-1-one\na.txt:2:two\na.txt-3-three\na.txt:4:two\n[commit ");
        assertThat(mcp.text("file_read", "path", "a.txt", "offset", 2, "limit", 1))
                .startsWith("2\ttwo\n[4 lines; more: pass offset 3]");
        assertThat(mcp.text("projects_list")).contains(owner.project());
        assertThat(mcp.text("keys_list")).contains("active").doesNotContain(owner.key());
        assertThat(Api.each(mcp.tools(), "name"))
                .containsExactlyInAnyOrder(
                        "projects_list",
                        "project_get",
                        "keys_list",
                        "tree_list",
                        "file_glob",
                        "code_grep",
                        "file_read",
                        "files_read_batch",
                        "code_diff",
                        "api_invoke",
                        "executable_run",
                        "logs_list",
                        "logs_get");
        assertThat(Json.bytes(mcp.tools())).hasSizeLessThan(7_000);
        assertThat(Json.bytes(new Mcp(owner, "/mcp?toolsets=code").tools())).hasSizeLessThan(7_000);
    }
}
