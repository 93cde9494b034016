package dev.ropewalk.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.OnBothDatabases;
import dev.ropewalk.testing.Scratch;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class HandlersTest extends OnBothDatabases {
    @Test
    void theManualsSixStepsFindTheExamplesBug() {
        Jar.at(Scratch.folder())
                .against(hub.url(), owner.key())
                .run("push", Path.of("examples/shop").toAbsolutePath().toString(), "--project", owner.project())
                .ok();
        Mcp agent = Mcp.of(owner.member("dev", "developer"));
        assertThat(agent.text("tree_list", "depth", 2)).contains("api/quote.py");
        assertThat(agent.text("file_glob", "pattern", "**/*.py")).startsWith("api/quote.py\n");
        assertThat(agent.text("code_grep", "pattern", "bulk", "ignore_case", true))
                .contains("api/quote.py:8:", "api/quote.py:12:");
        String source =
                owner.call("file_read", "path", "api/quote.py").path("text").asString();
        Object[] order = {"path", "/api/quote", "query", Map.of("item", "rope", "quantity", "10")};
        JsonNode failed = Json.MAPPER.readTree(agent.text("api_invoke", order));
        assertThat(failed.path("status").asInt()).isEqualTo(500);
        assertThat(agent.text("logs_list", "status", "failed", "handler", "quote"))
                .contains(failed.path("log_id").asString());
        assertThat(agent.text("logs_get", "log_id", failed.path("log_id"))).contains("KeyError: 'Bulk'");

        owner.call(
                "file.commit", "path", "api/quote.py", "text", source.replace("\"Bulk\"", "\"bulk\""), "base", "main");
        assertThat(owner.call("api_invoke", order).path("body").asString()).isEqualTo("{\"cents\": 11250}\n");
        assertThat(owner.call("executable_run", "name", "stock", "args", List.of("1"))
                        .path("stdout")
                        .asString())
                .isEqualTo("shackle 0\n");
    }

    @Test
    void handlersSpeakCgiAndGetTheirArgumentsAsText() {
        Checkout.pushed(
                owner,
                "api/echo.sh",
                "printf 'Status: 201 Made\\r\\nX-Seen: %s\\r\\n\\r\\n' \"$HTTP_X_NAME\"; echo $REQUEST_METHOD $PATH_INFO $QUERY_STRING $CONTENT_TYPE $CONTENT_LENGTH $HTTP_PROXY; cat",
                "api/plain",
                "#!/usr/bin/env python3\r\nprint('total: 3\\n\\nfine')\r\n",
                "executables/say.sh",
                "printf '[%s]' \"$@\"; cat; exit 3",
                "executables/two.sh",
                "",
                "executables/two.py",
                "",
                "tools/hidden.sh",
                "echo no");
        JsonNode echoed = owner.call(
                "api_invoke",
                "path",
                "/api/echo/users/7?a=1",
                "query",
                Map.of("b", "x y"),
                "body",
                "é",
                "headers",
                Map.of("X-Name", "dev", "Content-Type", "text/plain", "Proxy", "unwanted"));
        assertThat(echoed.path("status").asInt()).isEqualTo(201);
        assertThat(echoed.at("/headers/x-seen").asString()).isEqualTo("dev");
        assertThat(echoed.path("body").asString()).isEqualTo("POST /users/7 a=1&b=x+y text/plain 2\né");
        assertThat(owner.call("api_invoke", "path", "plain").path("body").asString())
                .isEqualTo("total: 3\n\nfine\n");
        JsonNode said =
                owner.call("executable_run", "name", "say", "args", List.of("it's $(é)", "", "a\nb"), "stdin", "in");
        assertThat(said.path("stdout").asString()).isEqualTo("[it's $(é)][][a\nb]in");
        assertThat(said.path("exit_code").asInt()).isEqualTo(3);
        owner.refused("invalid_request", "executable_run", "name", "two");
        owner.refused("invalid_request", "executable_run", "name", "../tools/hidden.sh");
        owner.refused("not_found", "api_invoke", "path", "/tools/hidden.sh");
    }

    @Test
    void aHandlerSeesItsOwnCommitWhateverRanBefore() {
        String look =
                "find . -name .git -prune -o -type d -printf '%p/\\n' -o -type l -printf '%p %l\\n' -o -executable -print | sort; grep -r --exclude-dir=.git ^= . | sort";
        Checkout checkout =
                Checkout.pushed(owner, "executables/look.sh", look, "a/b/1", "=1", "a/2", "=2", "c", "=3", "d/4", "=4");
        Map<String, String> seen = new LinkedHashMap<>();
        for (String change : List.of(
                "true",
                "rm -r a/b c && echo =5 > a/b && mkdir c && echo =6 > c/6 && chmod +x a/2",
                "rm -r d && ln -s a d && echo =7 > a/2",
                "rm d && mkdir d && echo =8 > d/2 && rm -r c")) {
            assertThat(checkout.run("sh", "-c", change).exit()).isZero();
            seen.put(checkout.commit(), checkout.run("sh", "-c", look).output());
        }
        checkout.push(owner, "main");
        List<String> commits = List.copyOf(seen.keySet());
        for (int turn : List.of(0, 1, 2, 3, 2, 1, 0, 3)) {
            assertThat(owner.call("executable_run", "name", "look", "ref", commits.get(turn))
                            .path("stdout")
                            .asString())
                    .isEqualTo(seen.get(commits.get(turn)));
        }
    }

    @Test
    void onlyLogsReadSeesStandardError() {
        Checkout.pushed(owner, "api/fail.sh", "echo private-words >&2; exit 1", "executables/loud.sh", "seq 20000 >&2");
        Api invoker = owner.keyFor("owner", "executable:invoke");
        JsonNode reply = invoker.call("api_invoke", "path", "fail");
        assertThat(reply.toString()).doesNotContain("private-words");
        invoker.refused("forbidden", "logs_get", "log_id", reply.path("log_id"));
        invoker.refused("forbidden", "logs_list");
        hub.newProject().refused("not_found", "logs_get", "log_id", reply.path("log_id"));
        assertThat(owner.call("logs_get", "log_id", reply.path("log_id"))
                        .path("stderr")
                        .asString())
                .isEqualTo("private-words\n");

        JsonNode loud = invoker.call("executable_run", "name", "loud").path("log_id");
        StringBuilder whole = new StringBuilder();
        for (int offset = 0; offset >= 0; ) {
            JsonNode part = owner.call("logs_get", "log_id", loud, "offset", offset);
            whole.append(part.path("stderr").asString());
            offset = part.path("next_offset").asInt(-1);
        }
        assertThat(whole.toString().lines()).hasSize(20_000).endsWith("20000");
        assertThat(Checkout.allPages(owner, "logs_list", "logs", "limit", 1))
                .extracting(log -> log.path("status").asString())
                .containsExactly("ok", "failed");
    }
}
