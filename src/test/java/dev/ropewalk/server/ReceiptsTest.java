package dev.ropewalk.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.OnBothDatabases;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReceiptsTest extends OnBothDatabases {
    @Test
    void thirtyTwoCopiesOfOneRequestHaveOneEffect() {
        List<JsonNode> replies = AtOnce.run(32, _ -> owner.call("task.create", "title", "once", "request_id", "same"));

        assertThat(replies).allMatch(reply -> reply.at("/task/id").asString().equals("T-1"));
        assertThat(replies).filteredOn(reply -> !reply.has("replayed")).hasSize(1);
        assertThat(owner.call("work.list").path("total").asInt()).isEqualTo(1);
    }

    @Test
    void aReplayNeverAuthorizesAnExecution() {
        Job job = Job.take(owner, Job.task(owner, "effects"));

        List<JsonNode> replies =
                AtOnce.run(32, _ -> job.call("execution.start", "context_hash", job.hash(), "request_id", "go"));

        assertThat(replies)
                .filteredOn(reply -> reply.path("execution_authorized").asBoolean())
                .hasSize(1);
        JsonNode inspected = owner.call("command.inspect", "request_id", "go");
        assertThat(inspected.path("status").asString()).isEqualTo("committed");
        assertThat(inspected.at("/result/execution_authorized").asBoolean(true)).isFalse();
        assertThat(inspected.at("/result/next").asString()).contains("never began");
    }

    @Test
    void aReceiptIsOneCredentialsInOneProjectOverAnySurface() {
        owner.call("task.create", "title", "first", "labels", List.of("a"), "request_id", "id");

        JsonNode overMcp = Mcp.of(owner)
                .call(
                        "work_command",
                        "request_id",
                        "id",
                        "labels",
                        List.of("a"),
                        "description",
                        null,
                        "op",
                        "task.create",
                        "title",
                        "first");

        assertThat(overMcp.at("/structuredContent/replayed").asBoolean()).isTrue();
        owner.refused("idempotency_conflict", "task.create", "title", "second", "request_id", "id");
        assertThat(owner.member("dev", "developer")
                        .call("task.create", "title", "theirs", "request_id", "id")
                        .has("replayed"))
                .isFalse();
        assertThat(hub.newProject()
                        .call("command.inspect", "request_id", "id")
                        .path("status")
                        .asString())
                .isEqualTo("unknown");
    }

    @Test
    void aReplayIsAuthorizedAfreshAndARefusalLeavesNoReceipt() {
        Api dev = owner.member("dev", "developer");
        dev.refused("no_eligible_work", "work.take", "request_id", "take");
        Job.task(owner, "now there is");
        dev.call("work.take", "request_id", "take");

        owner.call("member.update", "member", "dev", "role", "reader");

        dev.refused("forbidden", "work.take", "request_id", "take");
        dev.refused("forbidden", "command.inspect", "request_id", "take");
    }

    @Test
    void aConnectionDroppedDuringAWriteAndThenARetryLeaveOneRecord() throws IOException {
        String body = Api.object("title", "dropped", "request_id", "retry").toString();
        try (Socket socket = new Socket(hub.url().getHost(), hub.url().getPort())) {
            socket.getOutputStream()
                    .write(("POST /v1/projects/" + owner.project() + "/task.create HTTP/1.1\r\nHost: localhost\r\n"
                                    + "Authorization: Bearer " + owner.key() + "\r\nContent-Length: " + body.length()
                                    + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
        }

        assertThat(owner.post("task.create", body.getBytes(UTF_8)).ok()).isTrue();

        assertThat(owner.call("work.list").path("total").asInt()).isEqualTo(1);
    }
}
