package dev.ropewalk.cli.evals;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.cli.Terminal;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Optional;

/** Standard output for a long document, which fails if it cannot be written to its end. */
final class Printer extends Writer {
    private final Writer out = new BufferedWriter(new OutputStreamWriter(System.out, UTF_8), 1 << 16);
    private final boolean onTerminal =
            Optional.ofNullable(System.console()).filter(Console::isTerminal).isPresent();

    @Override
    public void write(char[] characters, int offset, int length) throws IOException {
        String text = new String(characters, offset, length);
        // A file gets users' text exactly; a terminal gets none that could steer it.
        out.write(onTerminal ? Terminal.escaped(text).replace('\033', '\uFFFD') : text);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
        if (System.out.checkError()) {
            throw new IOException("the disk is full or the pipe is closed");
        }
    }

    @Override
    public void close() throws IOException {
        flush();
    }
}
