package dev.ropewalk.client;

import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.net.UnknownHostException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** What goes wrong on the client's side, in the same shape as the hub's refusals. */
public final class Failures {
    public static final String MISCONFIGURED = "misconfigured";

    private Failures() {}

    /** The command or its settings are wrong, so nothing was sent. */
    public static Problem misconfigured(String message, String next) {
        return new Problem(400, MISCONFIGURED, message, next);
    }

    public static Problem signedOut(String message, String next) {
        return new Problem(401, "unauthorized", message, next);
    }

    public static Problem timedOut(String message, String next) {
        return new Problem(504, "deadline_exceeded", message, next);
    }

    public static Problem unreachable(ApiBase hub, IOException cause, String next) {
        String why = cause instanceof UnknownHostException ? "no such host" : cause.getMessage();
        return new Problem(503, "unavailable", "Cannot reach the hub at " + hub + ": " + why + ".", next);
    }

    /** A file could not be used; {@code verb} is "read" or "write". */
    public static Problem file(String verb, Path path, IOException cause) {
        String failed = "Cannot " + verb + " " + path + ": ";
        return switch (cause) {
            case NoSuchFileException _ -> Problem.invalid(failed + "no such file or folder.", "Check the path.");
            case AccessDeniedException _ -> Problem.invalid(failed + "permission denied.", "Check its owner and mode.");
            case CharacterCodingException _ ->
                Problem.invalid(
                        failed + "it is not UTF-8 text.",
                        "Save it as UTF-8 (in Excel: Save As, then CSV UTF-8) and try again.");
            default -> Problem.invalid(failed + cause.getMessage(), "Check the path and the disk.");
        };
    }
}
