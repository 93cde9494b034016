package dev.ropewalk.code.index;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/** The text of every indexed blob, end to end and uncompressed, so that a search reads it at the speed of memory. */
final class ContentFile implements Closeable {
    private final FileChannel file;
    private final AtomicLong end = new AtomicLong();

    /** Opens the file, dropping what a crash left after the last blob that the index knows. */
    ContentFile(Path path, long known) throws IOException {
        file = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        if (file.size() < known) {
            file.close();
            throw new EOFException(path + " is shorter than its index says");
        }
        file.truncate(known);
        end.set(known);
    }

    long append(byte[] text) throws IOException {
        long offset = end.getAndAdd(text.length);
        for (int done = 0; done < text.length; ) {
            // In pieces, because the JDK keeps a native buffer as large as a thread's largest write.
            done += file.write(ByteBuffer.wrap(text, done, Math.min(text.length - done, 1 << 20)), offset + done);
        }
        return offset;
    }

    long size() {
        return end.get();
    }

    /** The mapping lasts as long as any search holds it, even if the file is deleted. */
    MemorySegment map() throws IOException {
        return file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), Arena.ofAuto());
    }

    void sync() throws IOException {
        file.force(true);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
