package dev.ropewalk.server;

import static java.util.Comparator.comparingDouble;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Arguments;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.PlainText;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Shapes;
import dev.ropewalk.core.Texts;
import io.javalin.config.RoutesConfig;
import io.javalin.http.HandlerType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The manual as two MCP tools. It holds nothing of any project, so it needs no sign-in. */
final class ManualEndpoint {
    private static final int MOST_HITS = 8;
    private static final int MOST_WORDS = 12;
    private static final int EXCERPT = 300;
    private static final int CHUNK = 12_000;

    record Search(String query) {}

    record Read(
            String page,

            @Arg(hint = "From a hit, or from the end of the last read") @Nullable
            Integer offset) {}

    record Hit(String page, String heading, int offset, String excerpt) {}

    record Hits(List<Hit> hits, int total) {}

    record Text(String asPlainText) implements PlainText {}

    private final Manual manual;
    private final List<Manual.Section> sections;
    private final List<String> lowered;

    ManualEndpoint(Manual manual) {
        this.manual = manual;
        this.sections = manual.sections();
        this.lowered = sections.stream().map(section -> lower(section.text())).toList();
    }

    void route(RoutesConfig routes) {
        for (HandlerType method : List.of(HandlerType.POST, HandlerType.GET, HandlerType.DELETE)) {
            routes.addHttpHandler(method, "/docs/mcp", ctx -> McpProtocol.serve(ctx, new Tools(Http.traceId(ctx))));
        }
    }

    /** Ranks sections by the words that they hold; a rare word counts for more, and so does one in the heading. */
    private Hits search(Search request) {
        List<String> words = Arrays.stream(lower(request.query()).split("[^\\p{L}\\p{N}_]+"))
                .filter(word -> !word.isEmpty())
                .distinct()
                .limit(MOST_WORDS)
                .toList();
        double[] scores = new double[sections.size()];
        for (String word : words) {
            int[] holders = IntStream.range(0, scores.length)
                    .filter(i -> lowered.get(i).contains(word))
                    .toArray();
            for (int i : holders) {
                double rarity = Math.log(1.0 + (double) scores.length / holders.length);
                scores[i] += lower(sections.get(i).heading()).contains(word) ? 2 * rarity : rarity;
            }
        }
        List<Integer> found = IntStream.range(0, scores.length)
                .filter(i -> scores[i] > 0)
                .boxed()
                .sorted(comparingDouble(i -> -scores[i]))
                .toList();
        return new Hits(
                found.stream()
                        .limit(MOST_HITS)
                        .map(i -> hit(sections.get(i), words))
                        .toList(),
                found.size());
    }

    private static Hit hit(Manual.Section section, List<String> words) {
        String best = section.text()
                .lines()
                .skip(1)
                .max(comparingDouble(line ->
                        (double) words.stream().filter(lower(line)::contains).count()))
                .orElse("");
        return new Hit(section.page(), section.heading(), section.offset(), Texts.cut(best, EXCERPT));
    }

    private Text read(Read request) {
        String text = manual.pages().get(request.page().replaceFirst("\\.md$", ""));
        if (text == null) {
            throw Problem.notFound("page", request.page(), "The pages are " + pageNames() + ".");
        }
        int start = Math.min(requireNonNullElse(request.offset(), 0), text.length());
        if (text.length() - start <= CHUNK) {
            return new Text(text.substring(start));
        }
        int lineEnd = text.lastIndexOf('\n', start + CHUNK) + 1;
        int end = lineEnd > start ? lineEnd : start + CHUNK;
        return new Text(text.substring(start, end) + "\n[The page goes on: read it with offset " + end + ".]");
    }

    private String pageNames() {
        return String.join(", ", manual.pages().keySet());
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private final class Tools implements McpProtocol.Server {
        private final String traceId;

        Tools(String traceId) {
            this.traceId = traceId;
        }

        @Override
        public void admit() {}

        @Override
        public String instructions() {
            return "The manual of this Ropewalk hub. Search it with docs_search, then read a hit with docs_read.";
        }

        @Override
        public List<ObjectNode> tools() {
            return List.of(
                    tool(
                            "docs_search",
                            "Finds the manual's best " + MOST_HITS + " sections for some words.",
                            Search.class),
                    tool("docs_read", "Reads a page of the manual: " + pageNames() + ".", Read.class));
        }

        @Override
        public Optional<ObjectNode> call(String name, JsonNode arguments) {
            try {
                return switch (name) {
                    case "docs_search" -> Optional.of(McpResults.success(search(bind(arguments, Search.class))));
                    case "docs_read" -> Optional.of(McpResults.success(read(bind(arguments, Read.class))));
                    default -> Optional.empty();
                };
            } catch (Problem problem) {
                return Optional.of(McpResults.failure(problem, traceId));
            }
        }

        private static <T> T bind(JsonNode arguments, Class<T> input) {
            JsonNode own = arguments instanceof ObjectNode all ? all.without(McpTool.HOSTS_OWN) : arguments;
            return Json.MAPPER.treeToValue(Arguments.checked(Shapes.of(input), own), input);
        }

        private static ObjectNode tool(String name, String description, Class<?> input) {
            ObjectNode tool = Json.object().put("name", name).put("description", description);
            tool.set("inputSchema", Schemas.LEAN.of(Shapes.of(input)));
            tool.putObject("annotations")
                    .put("readOnlyHint", true)
                    .put("destructiveHint", false)
                    .put("idempotentHint", true)
                    .put("openWorldHint", false);
            return tool;
        }
    }
}
