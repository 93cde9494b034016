package dev.ropewalk.client.imports;

import dev.ropewalk.work.Status;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What trackers, and people in spreadsheets, write for statuses, priorities, times and checklists. */
final class Words {
    private static final Pattern NOT_A_LETTER = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern WHOLE = Pattern.compile("(\\d+)\\.0+");
    private static final Pattern RANK = Pattern.compile("[pP]?([0-9])(?:[.,]0+)?");
    private static final Pattern BULLET = Pattern.compile("(?:[-*+]|\\d+[.)]) +(?:\\[([ xX])] *)?(?:#\\d+ +)?(.*)");

    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .optionalStart()
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[ ][XXX][XX][X]")
            .optionalEnd()
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT);

    /** What a status means to the ledger. */
    enum Standing {
        OPEN(Status.OPEN),
        BEGUN(Status.OPEN),
        ON_HOLD(Status.OPEN),
        UNKNOWN(Status.OPEN),
        FINISHED(Status.ACCEPTED),
        ABANDONED(Status.CANCELLED);

        final Status state;

        Standing(Status state) {
            this.state = state;
        }
    }

    private Words() {}

    /** Only its letters and digits, in lower case: "Won't Do" and "wont_do" are one word. */
    static String plain(String text) {
        return NOT_A_LETTER.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** A column of numbers with a gap in it is often saved as 1.0, 2.0, while the ids that it refers to stay 1, 2. */
    static String id(String text) {
        Matcher whole = WHOLE.matcher(text);
        return whole.matches() ? whole.group(1) : text;
    }

    static Standing standing(String status) {
        return switch (plain(status)) {
            case "", "open", "todo", "pending", "new", "backlog", "ready", "notstarted" -> Standing.OPEN;
            case "inprogress", "doing", "started", "hooked", "claimed", "review", "inreview" -> Standing.BEGUN;
            case "draft", "deferred", "blocked", "pinned", "onhold" -> Standing.ON_HOLD;
            case "done", "closed", "complete", "completed", "finished", "resolved", "fixed", "accepted" ->
                Standing.FINISHED;
            case "cancelled", "canceled", "wontdo", "wontfix", "rejected", "duplicate", "archived" ->
                Standing.ABANDONED;
            default -> Standing.UNKNOWN;
        };
    }

    static Optional<Integer> priority(String text) {
        Matcher rank = RANK.matcher(text.strip());
        return Optional.ofNullable(
                switch (rank.matches() ? "rank" : plain(text)) {
                    case "rank" -> Integer.valueOf(rank.group(1));
                    case "critical", "urgent", "highest", "blocker" -> Integer.valueOf(0);
                    case "high" -> Integer.valueOf(1);
                    case "medium", "normal" -> Integer.valueOf(2);
                    case "low" -> Integer.valueOf(3);
                    case "lowest" -> Integer.valueOf(4);
                    default -> null;
                });
    }

    /** A date or time that begins with its year; UTC unless it says otherwise. */
    static @Nullable Instant time(String text) {
        try {
            return text.isBlank()
                    ? null
                    : TIME.parse(text.strip().replace('/', '-').replace('T', ' '), OffsetDateTime::from)
                            .toInstant();
        } catch (DateTimeParseException _) {
            return null;
        }
    }

    /** A line for each item; an indented line goes on from the one before. A ticked box is kept if it is news. */
    static List<String> checklist(String text, boolean keepTicks) {
        List<String> items = new ArrayList<>();
        for (String line : text.lines().filter(each -> !each.isBlank()).toList()) {
            Matcher bullet = BULLET.matcher(line.strip());
            if (bullet.matches()) {
                items.add((keepTicks && "x".equalsIgnoreCase(bullet.group(1)) ? "[done] " : "") + bullet.group(2));
            } else if (!items.isEmpty() && Character.isWhitespace(line.charAt(0))) {
                items.add(items.removeLast() + "\n" + line.strip());
            } else {
                items.add(line.strip());
            }
        }
        return items;
    }
}
