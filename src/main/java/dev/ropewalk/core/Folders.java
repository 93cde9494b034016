package dev.ropewalk.core;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes, lists and removes folders. */
public final class Folders {
    private static final Pattern TEMPORARY = Pattern.compile("ropewalk-[a-z]+-(\\d{1,9})-\\d+");

    private Folders() {}

    /** A private folder, which the caller deletes. A killed process cannot, so this deletes those of its kind that are left. */
    public static Path temporary(String kind) {
        String prefix = "ropewalk-" + kind + "-";
        return Io.unchecked(() -> {
            Path folder =
                    Files.createTempDirectory(prefix + ProcessHandle.current().pid() + "-");
            try (var others = Files.newDirectoryStream(folder.resolveSibling("."), prefix + "*")) {
                others.forEach(other -> deleteIfLeft(other, folder));
            }
            return folder;
        });
    }

    private static void deleteIfLeft(Path other, Path own) {
        Matcher maker = TEMPORARY.matcher(String.valueOf(other.getFileName()));
        try {
            if (maker.matches()
                    && ProcessHandle.of(Long.parseLong(maker.group(1))).isEmpty()
                    && Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
                delete(other);
            }
        } catch (IOException | UncheckedIOException _) {
            // Another process is deleting it too.
        }
    }

    /** What is directly in the folder; nothing if there is no such folder. */
    public static List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return entries.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Deletes the folder, if there is one, and all in it. Links are not followed. */
    public static void delete(Path folder) {
        if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.toList().reversed()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
