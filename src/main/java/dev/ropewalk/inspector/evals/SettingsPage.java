package dev.ropewalk.inspector.evals;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.harness.Profiles;
import dev.ropewalk.evals.judging.JudgeSettings;
import dev.ropewalk.inspector.Pages;
import dev.ropewalk.inspector.Visit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where an admin sets the judge and the limits of harnesses. */
public final class SettingsPage {
    private static final String PATH = "/evals/settings";
    private static final List<String> LIMITS = List.of("seconds", "memory_mb", "disk_mb", "concurrency", "batch");

    /** What is set now. */
    public record Settings(JudgeSettings.Current current, Profiles.Profile profile) {}

    private SettingsPage() {}

    static void route(Pages pages) {
        pages.get(
                PATH,
                visit -> visit.show(
                        BenchmarkPages.SECTION,
                        "Judge and harnesses",
                        "evals/settings",
                        new Settings(
                                visit.call("judge.get", JudgeSettings.Current.class),
                                visit.call("managed_profile.get", Profiles.Profile.class))));
        pages.post(PATH, visit -> {
            var _ = visit.call(
                    "managed_profile.set",
                    Profiles.Profile.class,
                    "network",
                    !visit.form("network").isEmpty(),
                    "secrets",
                    visit.form("secrets")
                            .lines()
                            .map(String::strip)
                            .filter(name -> !name.isEmpty())
                            .toList(),
                    "compute_profiles",
                    computeProfiles(visit));
            visit.redirect(visit.frame("", "").url(PATH));
        });
    }

    /** The table's rows, whose fields end in their number. */
    private static Map<String, Map<String, Object>> computeProfiles(Visit visit) {
        Map<String, Map<String, Object>> profiles = new HashMap<>();
        for (int row = 0; visit.context().formParam("name" + row) != null; row++) {
            Map<String, Object> limits = new HashMap<>();
            for (String limit : LIMITS) {
                String given = visit.form(limit + row).strip();
                if (!given.isEmpty()) {
                    limits.put(limit, given.matches("\\d{1,9}") ? Integer.valueOf(given) : given);
                }
            }
            String name = visit.form("name" + row).strip();
            if (!name.isEmpty() && profiles.put(name, limits) != null) {
                throw Problem.invalid("Two compute profiles are named " + Texts.quote(name) + ".", "Rename one.");
            }
        }
        return profiles;
    }
}
