package dev.ropewalk.work;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpServer;
import dev.ropewalk.core.Json;
import dev.ropewalk.teams.Crew;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class WebhookTest extends OnBothDatabases {
    private record Received(Map<String, List<String>> headers, String body) {}

    private final List<Received> received = new CopyOnWriteArrayList<>();

    @Test
    void whatNeedsAPersonIsPostedInOrderSignedAndTriedAgain() throws Exception {
        HttpServer receiver =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    Map<String, List<String>> headers = new HashMap<>();
                    exchange.getRequestHeaders()
                            .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
                    received.add(new Received(
                            headers, new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
                    exchange.sendResponseHeaders(received.size() == 1 ? 503 : 200, -1);
                    exchange.close();
                });
        receiver.start();
        try {
            String url = "http://127.0.0.1:" + receiver.getAddress().getPort() + "/private-path";
            Api dev = owner.member("dev", "maintainer");
            dev.refused("forbidden", "webhook.set", "url", url);
            Webhook verifier = new Webhook(
                    owner.call("webhook.set", "url", url).path("secret").asString());

            Job.take(dev, Job.task(owner, "<!channel> & co")).call("wait.open", "question", "Which port?");
            Job.take(dev, Job.task(owner, "second")).deliver();

            Eventually.holds(() -> assertThat(received).hasSize(3));
            for (Received message : received) {
                verifier.verify(message.body(), message.headers());
            }
            assertThat(received.get(1).headers().get("webhook-id"))
                    .isEqualTo(received.getFirst().headers().get("webhook-id"));
            assertThat(Json.MAPPER.readTree(received.get(1).body()).path("text").asString())
                    .endsWith("|T-1> &lt;!channel&gt; &amp; co has a question: Which port?");
            assertThat(received.get(2).body()).contains("second is ready for review");
            Crew.draft(owner);
            owner.call("member.add", "name", "lead", "role", "admin");
            owner.keyFor("lead", "teams:launch", "work:read", "work:write").call("team.launch", "teamName", "night");
            owner.call("member.remove", "member", "lead");
            Eventually.holds(() ->
                    assertThat(received.getLast().body()).contains("team.stuck", "Team night", "may no longer launch"));
            assertThat(owner.call("webhook.get").toString())
                    .contains("127.0.0.1")
                    .doesNotContain("private-path");
        } finally {
            owner.call("webhook.remove");
            receiver.stop(0);
        }
    }
}
