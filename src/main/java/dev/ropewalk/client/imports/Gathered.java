package dev.ropewalk.client.imports;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ropewalk.core.Arguments;
import dev.ropewalk.core.ByteLines;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Shape;
import dev.ropewalk.core.Shapes;
import dev.ropewalk.core.Texts;
import dev.ropewalk.core.Warnings;
import dev.ropewalk.work.transfer.Importing;
import dev.ropewalk.work.transfer.Item;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A source, read and checked to its end before anything is sent. Its items wait in a temporary file, not in memory. */
final class Gathered implements AutoCloseable {
    static final String BEGUN = "Open again, as nobody holds them here, though they were under way";

    /** Leaves room in a request for the fields around the items. */
    static final int MOST_BYTES = Limits.REQUEST_BYTES - 2_000;

    private static final Shape.Struct ITEM = Shapes.of(Item.class);

    final Warnings warnings = new Warnings();

    private final Map<String, Integer> uses = new HashMap<>();
    private final FileChannel spool;
    private final OutputStream out;
    private final Path source;
    private List<Importing.Sample> samples = new ArrayList<>();
    private int sampledEvery = 1;
    private @Nullable String exportedFrom;
    private int count;

    Gathered(Path source) throws IOException {
        this.source = source;
        spool = FileChannel.open(Files.createTempFile("ropewalk-import", null), READ, WRITE, DELETE_ON_CLOSE);
        out = new BufferedOutputStream(Channels.newOutputStream(spool), 1 << 16);
    }

    void tally(String kind, String subject) {
        warnings.add(kind, subject);
    }

    void cameFrom(String where, String project) {
        if (exportedFrom != null && !exportedFrom.equals(project)) {
            throw Problem.invalid(
                    where + " comes from another project than the lines before.", "Import each export by itself.");
        }
        exportedFrom = project;
    }

    /** Returns the id by which other drafts can refer to it. */
    String add(Draft draft) {
        if (draft.title.isEmpty()) {
            throw Problem.invalid(draft.where + " has no title.", Sources.MEND);
        }
        String wanted = Draft.shortened(draft.id.isEmpty() ? draft.title : draft.id);
        String id = wanted;
        for (int use = uses.merge(Item.ref(wanted), 1, Integer::sum);
                use > 1;
                use = uses.merge(Item.ref(id), 1, Integer::sum)) {
            id = id + "~" + use;
        }
        if (!id.equals(wanted) && !draft.id.isEmpty()) {
            tally("Given another id, as an earlier task has theirs", draft.where + " is " + id);
        }
        add(draft.where, (ObjectNode) Json.tree(draft.item(id, warnings)));
        return id;
    }

    void add(String where, ObjectNode item) {
        if (++count > Importing.MOST_TASKS) {
            throw Problem.tooLarge(
                    source + " has more than " + Importing.MOST_TASKS + " tasks.", "Import it in parts.");
        }
        try {
            ObjectNode checked = Arguments.checked(ITEM, item);
            byte[] json = Json.bytes(checked);
            if (json.length > MOST_BYTES) {
                throw Problem.tooLarge("A task with its comments is at most 1 MB.", Sources.MEND);
            }
            sample(checked);
            out.write(json);
            out.write('\n');
        } catch (Problem fault) {
            throw Problem.invalid(where + ": " + fault.getMessage(), Sources.MEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int count() {
        return count;
    }

    Importing.Begin opening(boolean dryRun) {
        return new Importing.Begin(
                exportedFrom != null
                        ? exportedFrom
                        : Hashes.sha256(source.toString()).substring(0, 16),
                samples,
                dryRun);
    }

    /** The items as JSON, one on each line. */
    ByteLines items() throws IOException {
        out.flush();
        return new ByteLines(Channels.newInputStream(spool.position(0)), MOST_BYTES);
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }

    /** Keeps samples spread evenly over a source whose length is not yet known. */
    private void sample(JsonNode item) {
        if ((count - 1) % sampledEvery != 0) {
            return;
        }
        samples.add(new Importing.Sample(
                item.path("id").asString(),
                item.has("aliases") ? item.path("title").asString() : null,
                item.has("description")
                        ? Texts.cut(item.path("description").asString(), Importing.SAMPLED_TEXT)
                        : null));
        if (samples.size() == Importing.MOST_SAMPLES) {
            List<Importing.Sample> all = samples;
            samples = new ArrayList<>(IntStream.range(0, all.size() / 2)
                    .mapToObj(i -> all.get(2 * i))
                    .toList());
            sampledEvery *= 2;
        }
    }
}
