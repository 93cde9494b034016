package dev.ropewalk.core;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Folders that the build packs into the jar. */
public final class Packed {
    private Packed() {}

    /** The text of each file whose name ends so, by its path in the folder. */
    public static SortedMap<String, String> texts(String folder, String ending) {
        URL url = requireNonNull(Packed.class.getResource("/" + folder));
        return Io.unchecked(() -> {
            // A class's own location will not do: it is unknown when a start-up cache has been moved with its jar.
            URL home = url.openConnection() instanceof JarURLConnection packed ? packed.getJarFileURL() : url;
            Path path = Path.of(URI.create(home.toString()));
            try (FileSystem jar = Files.isDirectory(path) ? null : FileSystems.newFileSystem(path)) {
                return read(jar == null ? path : jar.getPath(folder), ending);
            }
        });
    }

    private static SortedMap<String, String> read(Path top, String ending) throws IOException {
        SortedMap<String, String> texts = new TreeMap<>();
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (file.toString().endsWith(ending)) {
                    texts.put(top.relativize(file).toString(), Files.readString(file));
                }
            }
        }
        return texts;
    }
}
