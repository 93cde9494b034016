import dev.ropewalk.core.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The peer for evals, which judges GSM8K's outputs with one regular expression each. */
final class Promptfoo {
    private static final int SOME_FAILED = 100;

    private final ProcessBuilder command;

    /** The outputs answer the problems in order, several times over. */
    Promptfoo(String program, Path folder, List<JsonNode> problems, List<JsonNode> outputs) throws Exception {
        List<String> tests = new ArrayList<>();
        for (JsonNode output : outputs) {
            String answer =
                    problems.get(tests.size() % problems.size()).path("answer").asString();
            String number = answer.replaceFirst("(?s).*#### *", "").replace(",", "");
            String pattern = "(^|\\n)A: " + String.join(",?", number.split("")) + "$";
            tests.add(Json.text(Map.of(
                    "vars", Map.of("out", output.path("output")),
                    "assert", List.of(Map.of("type", "regex", "value", pattern)))));
        }
        Files.write(folder.resolve("tests.jsonl"), tests);
        Files.writeString(
                folder.resolve("c.yaml"), "{prompts: ['{{out}}'], providers: [echo], tests: 'file://tests.jsonl'}");
        command = StdioServer.apart(
                        folder,
                        StdioServer.node(),
                        program,
                        "eval",
                        "-c",
                        "c.yaml",
                        "--no-cache",
                        "--no-table",
                        "--no-progress-bar")
                .redirectErrorStream(true);
    }

    /** Its count of passes, which it now and then fails to print. */
    String judge() throws Exception {
        Process process = command.start();
        String printed = process.inputReader().readAllAsString();
        Figures.check(process.waitFor() == SOME_FAILED, printed);
        Matcher passed = Pattern.compile("[\\d,]+ passed").matcher(printed);
        return passed.find() ? passed.group() : "no summary";
    }
}
