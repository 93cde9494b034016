package dev.ropewalk.client;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads and replaces small UTF-8 files, with failures that name the file. */
public final class TextFiles {
    private TextFiles() {}

    public static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw Failures.file("read", file, e);
        }
    }

    /** Replaces the file whole or not at all. It keeps its mode and a link to it stays a link; a new one is 0600. */
    public static void replace(Path file, String text) {
        try {
            Path real = followed(file.toAbsolutePath());
            Path draft = Files.createTempFile(Files.createDirectories(real.getParent()), ".ropewalk", ".tmp");
            try {
                Files.writeString(draft, text, WRITE, SYNC);
                if (Files.exists(real)) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(real));
                }
                Files.move(draft, real, ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw Failures.file("write", file, e);
        }
    }

    public static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw Failures.file("write", file, e);
        }
    }

    private static Path followed(Path file) throws IOException {
        if (Files.exists(file)) {
            return file.toRealPath();
        }
        return Files.isSymbolicLink(file) ? file.resolveSibling(Files.readSymbolicLink(file)) : file;
    }
}
