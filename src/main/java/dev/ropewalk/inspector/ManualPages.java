package dev.ropewalk.inspector;

import dev.ropewalk.core.Problem;
import java.util.Map;
import java.util.TreeMap;

/** The manual, which needs no sign-in. */
public final class ManualPages {
    public record Shown(String html, Map<String, String> titles) {}

    private ManualPages() {}

    /** {@code manual} has each page's Markdown by its name. */
    static void route(Pages pages, Map<String, String> manual) {
        Map<String, String> titles = new TreeMap<>();
        manual.forEach((name, text) ->
                titles.put(name, text.lines().findFirst().orElse(name).replaceFirst("^# *", "")));
        pages.getOutside("/docs", visit -> visit.redirect("/docs/connect"));
        pages.getOutside("/docs/{page}", visit -> {
            String name = visit.path("page").replaceFirst("\\.md$", "");
            String text = manual.get(name);
            if (text == null) {
                throw Problem.notFound(
                        "page", name, "The manual's pages are " + String.join(", ", titles.keySet()) + ".");
            }
            visit.showToAnybody(
                    "/docs", titles.getOrDefault(name, name), "manual", new Shown(Markdown.manual(text), titles));
        });
    }
}
