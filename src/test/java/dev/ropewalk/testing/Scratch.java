package dev.ropewalk.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Folders that last until the tests end. */
public final class Scratch {
    private static final Deque<AutoCloseable> AT_EXIT = new ConcurrentLinkedDeque<>();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> AT_EXIT.forEach(Scratch::close)));
    }

    private Scratch() {}

    public static Path folder() {
        try {
            Path folder = Files.createTempDirectory("ropewalk-test-");
            atExit(() ->
                    new ProcessBuilder("rm", "-rf", folder.toString()).start().waitFor());
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The last thing registered is closed first. */
    public static void atExit(AutoCloseable resource) {
        AT_EXIT.addFirst(resource);
    }

    public static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void close(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            System.err.println("Could not clean up: " + e);
        }
    }
}
