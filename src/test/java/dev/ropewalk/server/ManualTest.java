package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.TestHub;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ManualTest {
    @Test
    void aStrangerFindsASectionAndReadsFromIt() {
        JsonNode hit = call("docs_search", "query", "Exit codes?").at("/structuredContent/hits/0");
        assertThat(hit.path("page").asString()).isEqualTo("cli");
        assertThat(text(call("docs_read", "page", "cli", "offset", hit.path("offset"))))
                .startsWith("## Exit codes");
    }

    @Test
    void everyPageCanBeReadWholeInPieces() throws IOException {
        for (String page : Manual.packed().pages().keySet()) {
            var whole = new StringBuilder();
            Matcher more;
            do {
                more = Pattern.compile("\n\\[The page goes on: read it with offset " + "\\d+\\.]$")
                        .matcher(text(call("docs_read", "page", page, "offset", whole.length())));
                whole.append(more.replaceFirst(""));
            } while (more.reset().find());
            assertThat(whole).hasToString(Files.readString(Path.of("docs", page + ".md")));
        }
    }

    @Test
    void whatIsNoPageIsRefusedWithThePagesThatThereAre() {
        JsonNode result = call("docs_read", "page", "../pom.xml");
        assertThat(result.path("isError").asBoolean()).isTrue();
        assertThat(text(result)).contains("not_found", "connect");
    }

    private static String text(JsonNode result) {
        return result.at("/content/0/text").asString();
    }

    private static JsonNode call(String tool, Object... arguments) {
        JsonNode params = Api.object("name", tool, "arguments", Api.object(arguments));
        JsonNode message = Api.object("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", params);
        var request = HttpRequest.newBuilder(TestHub.shared(Db.SQLITE).url().resolve("/docs/mcp"))
                .POST(HttpRequest.BodyPublishers.ofString(message.toString()));
        return Json.MAPPER.readTree(Api.send(request).body()).path("result");
    }
}
