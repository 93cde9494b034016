package dev.ropewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "call",
        description = "Call any operation, and print its result as JSON.",
        footer = {"  ropewalk call work.next", "  ropewalk call task.create '{\"title\": \"Add a health check\"}'"})
final class CallCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "OPERATION", description = "A name from docs/reference.md.")
    String operation = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "JSON",
            description = "Its arguments; - reads them from stdin.")
    String json = "{}";

    @Override
    protected void run(HubClient hub) {
        JsonNode arguments = Json.parseRequest(json.equals("-") ? standardInput() : json.getBytes(UTF_8));
        Terminal.json(hub.call(operation, arguments));
    }

    @Override
    protected boolean wantsJson() {
        return true;
    }

    private static byte[] standardInput() {
        try {
            byte[] input = System.in.readNBytes(Limits.REQUEST_BYTES + 1);
            if (input.length > Limits.REQUEST_BYTES) {
                throw Problem.tooLarge("The arguments are over 1 MiB.", "Send them in several calls.");
            }
            return input;
        } catch (IOException e) {
            throw Failures.file("read", Path.of("stdin"), e);
        }
    }
}
