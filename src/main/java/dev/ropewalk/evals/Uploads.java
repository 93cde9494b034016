package dev.ropewalk.evals;

import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Io;
import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Retention;
import dev.ropewalk.store.Store;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;

/** Files too large for a JSON request. They come in pieces, which an operation then names in order. */
public final class Uploads {
    public static final String DOC =
            "In order, the ids that `POST /v1/projects/{project}/uploads/KIND` gave for the file's pieces.";
    public static final int MOST_PIECES = 1_000;
    public static final Retention RETENTION = new Retention("eval_uploads", "blob_id", "at", Duration.ofHours(6));
    private static final int PIECE_BYTES = 8 << 20;
    private static final long FILE_BYTES = 2L << 30;

    /** A piece that has arrived. */
    public record Stored(String upload) {}

    private final Blobs blobs;

    Uploads(Store store) {
        blobs = new Blobs(store);
    }

    public Stored add(Steps steps, InputStream body) {
        byte[] piece = Io.unchecked(() -> body.readNBytes(PIECE_BYTES + 1));
        if (piece.length > PIECE_BYTES) {
            throw Problem.tooLarge("A piece of an upload is at most 8 MiB.", "Send the file in several pieces.");
        }
        String id = Io.unchecked(() -> blobs.stage(new ByteArrayInputStream(piece)));
        return steps.write((tx, caller) -> {
            tx.update(
                    "insert into eval_uploads (blob_id, project_id, agent_id, bytes, at) values (?, ?, ?, ?, ?)",
                    id,
                    caller.projectId(),
                    caller.agentId(),
                    piece.length,
                    tx.now());
            return new Stored(id);
        });
    }

    /** The pieces as one stream. Only the credential that sent them can read them. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing else.
    public InputStream open(Steps steps, List<String> pieces) {
        long bytes = steps.read((tx, caller) -> pieces.stream()
                .mapToLong(id -> tx.one(
                                "select bytes from eval_uploads where blob_id = ? and project_id = ? and agent_id = ?",
                                row -> row.number("bytes"),
                                id,
                                caller.projectId(),
                                caller.agentId())
                        .orElseThrow(
                                () -> Problem.notFound("upload", id, "Upload the file again; pieces last 6 hours.")))
                .sum());
        if (bytes > FILE_BYTES) {
            throw Problem.tooLarge("An upload is at most 2 GiB.", "Use fewer or shorter Cases.");
        }
        Iterator<String> left = pieces.iterator();
        return new SequenceInputStream(new Enumeration<InputStream>() {
            @Override
            public boolean hasMoreElements() {
                return left.hasNext();
            }

            @Override
            public InputStream nextElement() {
                return blobs.open(left.next());
            }
        });
    }
}
