package dev.ropewalk.runner.process;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Texts;
import dev.ropewalk.teams.attempts.Transcripts;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an attempt prints, less its secrets, on its way to the hub. */
public final class Transcript {
    private static final int MOST = 1_000_000;
    private static final int LONGEST_LINE = 4_000;
    private static final int TAIL = 3_000;
    private static final String REDACTED = "[redacted]";
    private static final Pattern HUB_SECRET = Pattern.compile("\\brw[a-z]_[\\w-]{8,}");
    private static final Pattern NOISE = Pattern.compile("\\x1b\\[[0-9;?]*[A-Za-z]|[\\x00-\\x08\\x0b-\\x1f\\p{Cs}]");

    private final HubClient hub;
    private final String attempt;
    private final List<String> secrets;
    private final StringBuilder unsent = new StringBuilder();
    private final Object sending = new Object();
    private String tail = "";
    private int room = MOST;
    private int parts;
    private @Nullable String inFlight;

    public Transcript(HubClient hub, String attempt, List<String> secrets) {
        this.hub = hub;
        this.attempt = attempt;
        this.secrets = secrets;
    }

    public synchronized void add(String text) {
        String line = Texts.cut(redacted(text), LONGEST_LINE) + "\n";
        tail = lastOf(tail + line);
        if (room > 0) {
            room -= line.length();
            unsent.append(line).append(room > 0 ? "" : "[The transcript is cut here, at " + MOST + " characters.]\n");
        }
    }

    public String redacted(String text) {
        String clean = NOISE.matcher(text).replaceAll("");
        for (String secret : secrets) {
            clean = clean.replace(secret, REDACTED);
        }
        return HUB_SECRET.matcher(clean).replaceAll(REDACTED);
    }

    /** The last lines, which usually say why something failed. */
    public synchronized String tail() {
        return tail.strip();
    }

    /** Sends what is new. If the hub is away it is kept, and a part whose fate is unknown is sent again unchanged. */
    public void send() {
        synchronized (sending) {
            for (String part = next(); !part.isEmpty(); part = next()) {
                hub.call("attempt.log", new Transcripts.Append(attempt, parts + 1, part));
                parts++;
                inFlight = null;
            }
        }
    }

    private synchronized String next() {
        if (inFlight == null && !unsent.isEmpty()) {
            int end = unsent.lastIndexOf("\n", Transcripts.Append.LONGEST_PART - 1) + 1;
            inFlight = unsent.substring(0, end);
            unsent.delete(0, end);
        }
        return requireNonNullElse(inFlight, "");
    }

    private static String lastOf(String text) {
        int start = Math.max(0, text.length() - TAIL);
        return text.substring(Character.isLowSurrogate(text.charAt(start)) ? start + 1 : start);
    }
}
