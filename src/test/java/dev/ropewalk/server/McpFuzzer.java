package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.BugDetectors;
import dev.ropewalk.access.Addresses;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Mcp;
import dev.ropewalk.testing.TestHub;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** A target for {@code scripts/fuzz}: the body of a request to a hub in this process. */
public final class McpFuzzer {
    private static final TestHub HUB = TestHub.shared(Db.SQLITE);

    static {
        // Jazzer reports every connection as a finding, but for those that it is told to expect.
        var _ = BugDetectors.allowNetworkConnections(
                (host, port) -> Addresses.isLoopback(host) && port == HUB.url().getPort());
    }

    private static final Api OWNER = HUB.newProject();

    private McpFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        HttpResponse<String> reply = Api.send(OWNER.request(Mcp.of(OWNER).path() + "?toolsets=work")
                .POST(HttpRequest.BodyPublishers.ofByteArray(input)));
        assertThat(reply.statusCode()).isLessThan(500);
        assertThat(reply.body()).doesNotContain("through a fault of its own");
    }
}
