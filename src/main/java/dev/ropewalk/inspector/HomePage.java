package dev.ropewalk.inspector;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Page;
import dev.ropewalk.teams.launch.Trouble;
import dev.ropewalk.work.Status;
import dev.ropewalk.work.overview.Attention;
import dev.ropewalk.work.overview.Timeline;
import dev.ropewalk.work.review.Throughput;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;

/** Needs you: what waits for a person, and what the agents are doing. */
public record HomePage(Attention.Overview now, List<Throughput.Day> days, List<Trouble.Stuck> stuck) {
    static void route(Pages pages) {
        pages.get("", visit -> {
            visit.followLedger();
            visit.show(
                    "",
                    "Needs you",
                    "work/home",
                    new HomePage(
                            visit.call("work.attention", Attention.Overview.class),
                            visit.call("work.throughput", Throughput.Days.class).days(),
                            visit.call("team.attention", Trouble.Found.class).stuck()));
        });
        pages.get("/changes", visit -> {
            String after = requireNonNullElse(visit.query("after"), "");
            Timeline.Latest latest = visit.call(
                    "work.watch", Timeline.Latest.class, "after", Page.position(after, 0), "wait_seconds", 25);
            visit.ctx.header("Cache-Control", "no-store").result(String.valueOf(latest.seq()));
        });
    }

    public long count(Status status) {
        return now.counts().getOrDefault(status, 0L);
    }

    public boolean isEmpty() {
        return stuck.isEmpty() && now.counts().values().stream().allMatch(count -> count == 0);
    }

    public int waiting() {
        return now.reviews().size() + now.questions().size() + now.unknown().size() + stuck.size();
    }

    public long accepted() {
        return days.stream().mapToLong(Throughput.Day::accepted).sum();
    }

    public double meanReviewMinutes() {
        return days.stream().mapToDouble(day -> day.accepted() * minutes(day)).sum() / Math.max(1, accepted());
    }

    public List<Double> acceptedByDay() {
        return days.stream().map(day -> (double) day.accepted()).toList();
    }

    public List<Double> minutesByDay() {
        return days.stream().map(HomePage::minutes).toList();
    }

    public List<String> notes() {
        return days.stream()
                .map(day -> LocalDate.ofInstant(day.start(), ZoneOffset.UTC) + ": " + day.accepted() + " accepted"
                        + (day.accepted() == 0 ? "" : ", " + Say.minutes(minutes(day)) + " in review"))
                .toList();
    }

    private static double minutes(Throughput.Day day) {
        return requireNonNullElse(day.meanReviewMinutes(), 0.0);
    }
}
