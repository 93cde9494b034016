package dev.ropewalk.store;

import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Enumeration;
import java.util.List;

/**
 * Bytes of any size, in the database. They go in by small transactions and count for nothing until the transaction
 * that refers to them calls {@link #keep}; what nobody keeps is swept away.
 */
public final class Blobs {
    private static final int CHUNK_BYTES = 1 << 20;

    /** Long enough for any upload to be finished, and for any reader of a released blob. */
    private static final Duration GRACE = Duration.ofHours(6);

    private final Store store;

    public Blobs(Store store) {
        this.store = store;
    }

    /** Stores the stream, which the caller has limited, and returns the blob's id. */
    public String stage(InputStream content) throws IOException {
        String id = Ids.next("b");
        for (int position = 0; ; position++) {
            byte[] chunk = content.readNBytes(CHUNK_BYTES);
            int number = position;
            store.write(Store.BACKGROUND, tx -> {
                if (number == 0) {
                    tx.update("insert into blobs (id, loose_since) values (?, ?)", id, tx.now());
                }
                return tx.update("insert into blob_chunks (blob_id, seq, data) values (?, ?, ?)", id, number, chunk);
            });
            if (chunk.length < CHUNK_BYTES) {
                return id;
            }
        }
    }

    public static void keep(Tx tx, String id) {
        Instant oldest = tx.now().minus(GRACE);
        if (tx.update("update blobs set loose_since = null where id = ? and loose_since >= ?", id, oldest) == 0) {
            throw Problem.unavailable("The upload took more than " + GRACE.toHours() + " hours and was dropped.");
        }
    }

    public static void release(Tx tx, String id) {
        tx.update("update blobs set loose_since = ? where id = ?", tx.now(), id);
    }

    /** Reads a chunk at a time, each in a transaction of its own, so it must not be called inside one. */
    @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
    public InputStream open(String id) {
        return new SequenceInputStream(new Enumeration<InputStream>() {
            private int position;
            private boolean ended;

            @Override
            public boolean hasMoreElements() {
                return !ended;
            }

            @Override
            public InputStream nextElement() {
                int number = position++;
                String sql = "select data from blob_chunks where blob_id = ? and seq = ?";
                byte[] chunk = store.read(tx -> tx.one(sql, row -> row.bytes("data"), id, number))
                        .orElseThrow(() -> new IllegalStateException("blob " + id + " has no chunk " + number));
                ended = chunk.length < CHUNK_BYTES;
                return new ByteArrayInputStream(chunk);
            }
        });
    }

    /** Deletes what nobody keeps. It waits twice the grace, so that it cannot cross with {@link #keep}. */
    public void sweep() {
        List<String> loose = store.read(tx -> tx.list(
                "select id from blobs where loose_since < ?",
                row -> row.text("id"),
                tx.now().minus(GRACE.multipliedBy(2))));
        String someChunks = "delete from blob_chunks where blob_id = ? and seq in"
                + " (select seq from blob_chunks where blob_id = ? limit 8)";
        for (String id : loose) {
            int deleted;
            do {
                deleted = store.write(Store.BACKGROUND, tx -> tx.update(someChunks, id, id));
            } while (deleted > 0);
            store.write(Store.BACKGROUND, tx -> tx.update("delete from blobs where id = ?", id));
        }
    }
}
