package dev.ropewalk.client.evals;

import dev.ropewalk.client.HubClient;
import dev.ropewalk.client.TextFiles;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A file, written before a request, by which the same command finishes the same operation however it was cut short. */
public final class Receipt {
    private Receipt() {}

    /**
     * The result of the operation that the file stands for.
     *
     * @param inputs all that must be the same for a repeat to be the same operation
     * @param once arguments that are fixed on the first try, such as the git tree
     * @param send gets those, and {@code receipt}, which names the operation at the hub
     */
    public static JsonNode finish(
            Path file,
            HubClient hub,
            List<Object> inputs,
            Supplier<ObjectNode> once,
            Function<ObjectNode, JsonNode> send) {
        String hash = Hashes.sha256(Json.text(List.of(hub.project(), inputs)));
        ObjectNode receipt;
        if (Files.exists(file) && file.toFile().length() > 0) {
            receipt = read(file);
            if (!receipt.path("inputs").asString().equals(hash)) {
                throw Problem.conflict(
                        "receipt_mismatch",
                        "The receipt " + file + " was written for other inputs.",
                        "Repeat the command with its original inputs, or name a new receipt for a new operation.");
            }
        } else {
            receipt = Json.object()
                    .put("inputs", hash)
                    .set("arguments", once.get().put("receipt", Ids.next("rcpt")));
            TextFiles.replace(file, Json.text(receipt) + "\n");
        }
        JsonNode result = send.apply(receipt.withObjectProperty("arguments").deepCopy());
        TextFiles.replace(file, Json.text(receipt.set("result", result)) + "\n");
        return result;
    }

    private static ObjectNode read(Path file) {
        try {
            if (Json.MAPPER.readTree(file) instanceof ObjectNode receipt
                    && receipt.at("/arguments/receipt").isString()
                    && receipt.path("inputs").isString()) {
                return receipt;
            }
        } catch (JacksonException _) {
            // Refused below.
        }
        throw Problem.invalid(
                file + " is not a receipt, and was left as it is.", "Name a file that does not exist yet.");
    }
}
