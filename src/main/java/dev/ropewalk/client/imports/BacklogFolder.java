package dev.ropewalk.client.imports;

import dev.ropewalk.client.TextFiles;
import dev.ropewalk.work.Status;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Backlog.md folder: a Markdown file for each task, in a folder for each stage of its life. */
final class BacklogFolder {
    /** Where two files claim one id, the earlier folder's keeps it. */
    private static final List<String> STAGES =
            List.of("tasks", "completed", "drafts", "archive/tasks", "archive/drafts");

    private static final List<String> NOT_TASKS = List.of("milestones", "docs", "decisions");
    private static final Pattern NUMBER = Pattern.compile("\\d+(?:\\.\\d+)*$");

    private record Entry(Path file, String stage, String id, List<BigInteger> number) {}

    private final Path folder;
    private final Map<String, String> byId = new HashMap<>();
    private final Map<List<BigInteger>, String> byNumber = new HashMap<>();

    BacklogFolder(Path folder) {
        this.folder = folder;
    }

    static boolean isOne(Path folder) {
        try {
            for (String stage : STAGES) {
                if (!markdownIn(folder.resolve(stage)).isEmpty()) {
                    return true;
                }
            }
            return Files.isDirectory(folder.resolve("tasks")) && Files.exists(folder.resolve("config.yml"));
        } catch (IOException _) {
            return true; // Reading it will name the cause.
        }
    }

    void read(Gathered into) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (String stage : STAGES) {
            for (Path file : markdownIn(folder.resolve(stage))) {
                BacklogTask.parse(file, TextFiles.read(file))
                        .ifPresentOrElse(
                                task -> entries.add(index(file, stage, task.id())),
                                () -> into.tally("Left out, as files with no front matter", shortName(file)));
            }
        }
        for (String other : NOT_TASKS) {
            markdownIn(folder.resolve(other))
                    .forEach(file -> into.tally("Left out, as milestones, docs or decisions", shortName(file)));
        }
        // The ledger offers older tasks first. The sort is stable, so files with one id stay in their folders' order.
        entries.sort(Comparator.comparing(entry -> entry.number().toArray(BigInteger[]::new), Arrays::compare));
        for (Entry entry : entries) {
            Draft draft = BacklogTask.parse(entry.file(), TextFiles.read(entry.file()))
                    .orElseThrow()
                    .draft(shortName(entry.file()), this::resolve);
            if (Words.standing(draft.status).state == Status.OPEN) {
                draft.status = statusIn(entry.stage(), draft.status);
            }
            into.add(draft);
        }
    }

    private static String statusIn(String stage, String written) {
        return switch (stage) {
            case "tasks" -> written;
            case "completed" -> "done";
            case "drafts" -> "draft";
            default -> "archived";
        };
    }

    private Entry index(Path file, String stage, String id) {
        byId.putIfAbsent(id.toLowerCase(Locale.ROOT), id);
        if (!id.toLowerCase(Locale.ROOT).startsWith("draft-") && !number(id).isEmpty()) {
            byNumber.putIfAbsent(number(id), id);
        }
        return new Entry(file, stage, id, number(id));
    }

    /** A project that changed its prefix still refers to its tasks by the old one, so the number decides. */
    private String resolve(String reference) {
        String lower = reference.toLowerCase(Locale.ROOT);
        String sameNumber = lower.startsWith("draft-") ? reference : byNumber.getOrDefault(number(lower), reference);
        return byId.getOrDefault(lower, sameNumber);
    }

    private static List<BigInteger> number(String id) {
        Matcher found = NUMBER.matcher(id);
        return found.find()
                ? Stream.of(found.group().split("\\.", -1)).map(BigInteger::new).toList()
                : List.of();
    }

    private String shortName(Path file) {
        return folder.relativize(file).toString();
    }

    private static List<Path> markdownIn(Path stage) throws IOException {
        try (Stream<Path> files = Files.isDirectory(stage) ? Files.walk(stage) : Stream.empty()) {
            // Names that begin with a dot are an editor's or an archiver's leftovers.
            return files.filter(file -> file.getFileName().toString().matches("(?is)[^.].*\\.md"))
                    .sorted()
                    .toList();
        }
    }
}
