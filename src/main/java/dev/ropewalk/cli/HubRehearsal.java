package dev.ropewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Environment;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.LocalHub;
import dev.ropewalk.client.Target;
import java.time.Duration;
import java.util.Map;

/** As {@link Rehearsal}, for the hub's cache: a first start, and the first calls of an agent. */
public final class HubRehearsal {
    private HubRehearsal() {}

    public static void main(String[] arguments) throws InterruptedException {
        Thread serving = Thread.ofPlatform().daemon().start(() -> Main.run("serve", "--port", "0"));
        Environment env = Environment.ofProcess();
        while (LocalHub.find(env).isEmpty() && serving.isAlive()) {
            Thread.sleep(20);
        }
        var hub = new HubClient(Target.find(env, null, null, Target.User.PERSON), Duration.ofMinutes(1));
        hub.exchange("/healthz", Map.of(), null);
        hub.call("task.create", Map.of("title", "A task"));
        for (String request : new String[] {
            "\"method\": \"tools/list\"",
            "\"method\": \"tools/call\", \"params\": {\"name\": \"work_query\", \"arguments\": {\"op\": \"work.next\"}}"
        }) {
            hub.exchange(
                    hub.mcpPath(), Map.of(), ("{\"jsonrpc\": \"2.0\", \"id\": 1, " + request + "}").getBytes(UTF_8));
        }
        hub.call("work.take", Map.of());
        System.exit(ExitCode.DONE);
    }
}
