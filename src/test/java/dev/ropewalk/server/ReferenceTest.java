package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.ropewalk.core.Json;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.TestHub;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What is generated from the registry. {@code scripts/test -Dtest=ReferenceTest -Dupdate} writes the page anew. */
class ReferenceTest {
    private static final Path PAGE = Path.of("docs/reference.md");
    private final TestHub hub = TestHub.shared(Db.SQLITE);

    @Test
    void theReferencePageIsCurrent() throws IOException {
        String page = ReferencePage.of(hub.operations());
        if (System.getProperty("update") != null) {
            Files.writeString(PAGE, page);
        }

        assertThat(Files.readString(PAGE).equals(page))
                .as("docs/reference.md is stale: run scripts/test -Dtest=ReferenceTest -Dupdate")
                .isTrue();
    }

    @Test
    void openApiHasEveryOperationAndRealRepliesMatchIt() {
        Api owner = hub.newProject();
        JsonNode api =
                Json.MAPPER.readTree(Api.send(HttpRequest.newBuilder(hub.url().resolve("/v1/openapi.json")))
                        .body());
        assertThat(api.path("paths")).hasSameSizeAs(hub.operations());
        Job job = Job.take(owner, Job.task(owner, "described", "labels", List.of("a")));
        job.checkpoint("half");
        Map<String, JsonNode> replies = Map.of(
                "work.take", job.taken(),
                "delivery.submit_and_request_review", job.deliver("head", Job.HEAD),
                "work.prepare", owner.call("work.prepare", "task", "T-1"),
                "work.next", owner.call("work.next"),
                "events.list", owner.call("events.list"),
                "capabilities", owner.call("capabilities"));

        replies.forEach((operation, reply) -> {
            JsonNode schema = api.path("paths")
                    .path("/v1/projects/{project}/" + operation)
                    .at("/post/responses/200/content/application~1json/schema");
            assertThat(schema.path("properties").propertyNames()).containsAll(reply.propertyNames());
            assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                            .getSchema(schema)
                            .validate(reply))
                    .as(operation)
                    .isEmpty();
        });
    }
}
