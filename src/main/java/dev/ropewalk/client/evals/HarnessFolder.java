package dev.ropewalk.client.evals;

import dev.ropewalk.client.Failures;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Limits;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** A folder with a {@code harness.toml}, and the files of it that are sent. */
public record HarnessFolder(
        Path folder, String run, @Nullable String setup, List<String> files) {
    private static final String NEXT = "It takes `run = \"COMMAND\"` and, optionally, `setup = \"COMMAND\"`.";

    /** Reads and checks it. The files are named relative to the folder. */
    public static HarnessFolder read(Path folder, Supplier<List<String>> files) {
        Path file = folder.resolve("harness.toml");
        JsonNode config = Typed.read(file, new TomlMapper(), NEXT);
        config.forEachEntry((name, value) -> {
            String fault = !List.of("run", "setup").contains(name)
                    ? "is no setting"
                    : command(value).isBlank()
                            ? "is no command"
                            : command(value).contains("\u00a0") ? "holds " + Typed.NO_BREAK : null;
            if (fault != null) {
                throw Problem.invalid("In " + file + ", " + Texts.quote(name) + " " + fault + ".", NEXT);
            }
        });
        if (!config.has("run")) {
            throw Problem.invalid(file + " has no `run`.", NEXT);
        }
        var harness = new HarnessFolder(
                folder,
                command(config.path("run")),
                config.has("setup") ? command(config.path("setup")) : null,
                files.get());
        if (harness.files().stream()
                        .mapToLong(name -> folder.resolve(name).toFile().length() + 1_024)
                        .sum()
                > Limits.HARNESS_BYTES) {
            throw Problem.tooLarge(folder + " holds more than 64 MiB.", "List what `setup` can build in a .gitignore.");
        }
        return harness;
    }

    public HarnessFolder without(Path file) {
        Path unwanted = file.toAbsolutePath().normalize();
        return new HarnessFolder(
                folder,
                run,
                setup,
                files.stream()
                        .filter(name -> !folder.resolve(name)
                                .toAbsolutePath()
                                .normalize()
                                .equals(unwanted))
                        .toList());
    }

    public String hash() {
        MessageDigest digest = Hashes.digest();
        pack(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        return HexFormat.of().formatHex(digest.digest());
    }

    public JsonNode submit(HubClient hub, String name) {
        var upload = new Upload(hub, "harness");
        pack(upload);
        return hub.call(
                "harness.submit",
                Json.object()
                        .put("name", name)
                        .put("run", run)
                        .put("setup", setup)
                        .set("uploads", upload.finish()));
    }

    /** Without times or owners, so that the same files make the same archive. A link is sent as a link. */
    private void pack(OutputStream out) {
        try (var tar = new TarArchiveOutputStream(out, "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (String name : files) {
                Path path = folder.resolve(name);
                boolean link = Files.isSymbolicLink(path);
                var entry = new TarArchiveEntry(name, link ? TarArchiveEntry.LF_SYMLINK : TarArchiveEntry.LF_NORMAL);
                entry.setModTime(0);
                entry.setMode(Files.isExecutable(path) ? 0b111_101_101 : 0b110_100_100);
                entry.setLinkName(link ? Files.readSymbolicLink(path).toString() : "");
                entry.setSize(link ? 0 : Files.size(path));
                tar.putArchiveEntry(entry);
                if (!link) {
                    Files.copy(path, tar);
                }
                tar.closeArchiveEntry();
            }
        } catch (IOException e) {
            throw Failures.file("read", folder, e);
        }
    }

    /** A line for the shell, from one or from a list of words. */
    private static String command(JsonNode value) {
        return value.isArray()
                ? value.valueStream()
                        .map(word -> Texts.shellWord(word.asString("")))
                        .collect(Collectors.joining(" "))
                : value.stringValue("");
    }
}
