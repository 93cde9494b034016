package dev.ropewalk.client.evals;

import dev.ropewalk.client.Http;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Json;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Sends a file of any size to the hub, a piece at a time. */
final class Upload extends OutputStream {
    private static final int PIECE_BYTES = 4 << 20;

    private final HubClient hub;
    private final String kind;
    private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
    private final List<String> pieces = new ArrayList<>();

    Upload(HubClient hub, String kind) {
        this.hub = hub;
        this.kind = kind;
    }

    void line(byte[] line) {
        write(line, 0, line.length);
        write('\n');
    }

    @Override
    public void write(int one) {
        piece.write(one);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        piece.write(bytes, offset, length);
        if (piece.size() >= PIECE_BYTES) {
            send();
        }
    }

    /** The ids by which an operation reads the file. */
    JsonNode finish() {
        send();
        return Json.tree(pieces);
    }

    private void send() {
        Http.Reply reply = hub.exchange(
                hub.projectPath() + "/uploads/" + kind,
                Map.of("Content-Type", "application/octet-stream"),
                piece.toByteArray());
        if (!reply.succeeded()) {
            throw hub.problem(reply);
        }
        pieces.add(reply.json().path("upload").asString());
        piece.reset();
    }
}
