package dev.ropewalk.cli;

import dev.ropewalk.client.Failures;
import dev.ropewalk.core.Problem;

/** What a script learns from how a command ended. */
public final class ExitCode {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int MISUSED = 2;
    public static final int NOT_AUTHORIZED = 3;

    /** Trying again later may work. */
    public static final int TIMED_OUT = 4;

    private ExitCode() {}

    public static int of(Problem problem) {
        return switch (problem.status()) {
            case 401, 403 -> NOT_AUTHORIZED;
            case 429, 502, 503, 504 -> TIMED_OUT;
            default -> problem.code().equals(Failures.MISCONFIGURED) ? MISUSED : FAILED;
        };
    }
}
