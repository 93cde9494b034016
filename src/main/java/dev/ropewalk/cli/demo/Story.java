package dev.ropewalk.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.core.Io;
import dev.ropewalk.core.Json;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** What the demo's agents do, from {@code demo.yaml}. It holds their edits and words, and never a result. */
record Story(String brief, List<Job> jobs) {
    /**
     * One task, and how its agent does it.
     *
     * @param imported its id in the example's backlog
     * @param task otherwise, the arguments that create it
     * @param after the job, by its place from 1, on which it depends
     * @param needs a program without which the job is left out
     * @param test a command whose output is the evidence, if its program is installed
     * @param candidate a command to measure on the Benchmark
     */
    record Job(
            String agent,
            @Nullable String imported,
            @Nullable ObjectNode task,
            @Nullable Integer after,
            @Nullable String needs,
            @Nullable Opening opening,
            @Nullable String question,
            List<Edit> edits,
            @Nullable List<String> test,
            @Nullable String candidate,
            String summary,
            @Nullable Boolean reviewedByScript) {}

    /** How far a job has come when the visitor arrives. */
    enum Opening {
        ASKED,
        DELIVERED
    }

    /** Puts the text in place of {@code replace} or, without that, at the file's end. */
    record Edit(String file, @Nullable String replace, String text) {}

    static Story packed() {
        return Io.unchecked(() -> {
            try (InputStream yaml = requireNonNull(Story.class.getResourceAsStream("/demo.yaml"))) {
                return Json.MAPPER.treeToValue(new YAMLMapper().readTree(yaml), Story.class);
            }
        });
    }
}
