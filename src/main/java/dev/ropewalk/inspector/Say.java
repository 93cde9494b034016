package dev.ropewalk.inspector;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.work.Blocker;
import dev.ropewalk.work.Check;
import dev.ropewalk.work.Events;
import dev.ropewalk.work.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** Values in the words that pages use. */
public final class Say {
    private Say() {}

    /** {@code IN_REVIEW} as "In review". */
    public static String word(Enum<?> value) {
        String words = name(value).replace('_', ' ');
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }

    /** {@code IN_REVIEW} as the API and the stylesheet have it. */
    public static String name(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }

    /** "3 min ago", or "in 25 min". */
    public static String when(Instant time) {
        Duration since = Duration.between(time, Instant.now());
        if (since.abs().toSeconds() < 45) {
            return since.toSeconds() < -2 ? "in under a minute" : "just now";
        }
        String span = minutes(since.abs().toSeconds() / 60.0);
        return since.isNegative() ? "in " + span : span + " ago";
    }

    public static String minutes(double minutes) {
        if (minutes < 90) {
            return Math.max(1, Math.round(minutes)) + " min";
        }
        return minutes < 48 * 60 ? Math.round(minutes / 60) + " h" : Math.round(minutes / (24 * 60)) + " days";
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String commit(String head) {
        return head.substring(0, Math.min(8, head.length()));
    }

    public static String blocker(Blocker blocker) {
        return switch (blocker) {
            case DEPENDENCIES, ANCESTOR_DEPENDENCIES -> "Blocked";
            case CHILDREN -> "Has open parts";
            case PATHS -> "Paths claimed";
            case WAIT -> "Question open";
            case UNKNOWN_EXECUTION -> "Needs reconciling";
        };
    }

    /** What an event's member did, to follow their name. */
    public static String deed(String type) {
        return switch (type) {
            case "task.created" -> "created the task";
            case "task.updated" -> "edited the task";
            case "task.commented" -> "commented";
            case "task.cancelled" -> "cancelled the task";
            case "task.reopened" -> "reopened the task";
            case "task.accepted" -> "brought it to acceptance";
            case "claim.acquired" -> "claimed it";
            case "claim.released" -> "released it";
            case "claim.expired" -> "ended a lease that had run out";
            case "session.checkpointed" -> "saved a checkpoint";
            case "execution.unknown" -> "marked an execution as unknown";
            case "team.stuck" -> "noticed that a team is stuck";
            case "check.judged" -> "judged a check";
            case "wait.opened" -> "asked";
            case "wait.resolved" -> "answered";
            case "delivery.submitted" -> "delivered";
            case "review.approved" -> "approved";
            case "review.opened" -> "asked for a review";
            case "review.voided" -> "voided the approval";
            default -> type.replaceFirst("^(\\w+)\\.(\\w+)$", "$2 the $1").replace('_', ' ');
        };
    }

    /** The Markdown that an event carries; empty if it has none. */
    public static String body(Events.Event event) {
        return field(event, "answer", "text", "summary", "comment", "question", "reason", "because");
    }

    /** The first of those fields that the event's data has. */
    public static String field(Events.Event event, String... names) {
        ObjectNode data = event.data();
        return data == null
                ? ""
                : Arrays.stream(names)
                        .map(name -> data.path(name).stringValue(""))
                        .filter(text -> !text.isEmpty())
                        .findFirst()
                        .orElse("");
    }

    public static String allows(Scope scope) {
        return switch (scope) {
            case PROJECT_READ -> "see the project";
            case WORK_READ -> "read tasks";
            case CODE_READ -> "read the code";
            case EXTERNAL_AGENTS_READ -> "read benchmarks";
            case TEAMS_READ -> "read teams";
            case WORK_WRITE -> "create, take and deliver tasks";
            case LOGS_READ -> "read logs and transcripts";
            case EXECUTABLE_INVOKE -> "run handlers";
            case CODE_WRITE -> "push branches";
            case EXTERNAL_AGENTS_WRITE -> "submit results";
            case WORK_REVIEW -> "decide reviews";
            case WORK_PLAN -> "edit any task, answer questions";
            case CHECKS_REPORT -> "report CI results";
            case TEAMS_WRITE -> "edit team drafts";
            case KEYS_READ -> "list keys";
            case AUDIT_READ -> "see everybody's activity";
            case TEAMS_LAUNCH -> "launch and stop teams";
            case ADMIN -> "members, keys and settings";
        };
    }

    public static String accepts(Settings.Policy policy) {
        return switch (policy) {
            case INDEPENDENT -> "a member who did not work on it, or their agent, approves";
            case PERSON -> "a member who did not work on it approves, in person";
            case OWNER -> "another member approves, or its author does here, in person";
            case CHECKS -> "its checks pass, with no approval";
        };
    }

    /** What a person at a form should do about a refusal, where that is not what an agent should. */
    public static String remedy(Problem problem) {
        return switch (problem.code()) {
            case "head_changed" -> "Load the page again to see it as it is now.";
            case "revision_mismatch" ->
                "Somebody else has just changed it. Save again to overwrite only the fields that you changed.";
            default -> problem.next();
        };
    }

    /** A check, with what it demands. */
    public static String demand(Check check) {
        return check.label()
                + (check.baseline() == null
                        ? ""
                        : (check.require() == Check.Require.BETTER ? ", better than " : ", not worse than ")
                                + check.baseline())
                + (check.minPassRate() == null
                        ? ""
                        : String.format(Locale.ROOT, ", at least %.4g%% pass", 100 * check.minPassRate()));
    }
}
