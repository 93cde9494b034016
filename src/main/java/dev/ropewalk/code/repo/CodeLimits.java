package dev.ropewalk.code.repo;

import dev.ropewalk.core.Problem;

/** How large a repository may be. */
public final class CodeLimits {
    /** Of one push, or one fetch of a mirror. */
    public static final long PACK_BYTES = 2L << 30;

    public static final int FILE_BYTES = 100 << 20;

    /** Files and folders in one commit. A few hundred bytes of trees that repeat each other can name billions. */
    public static final int ENTRIES = 1_000_000;

    public static final long COMMIT_BYTES = 8L << 30;
    public static final int PATH = 4096;
    public static final int REF = 255;

    private CodeLimits() {}

    public static Problem commitTooLarge() {
        return Problem.tooLarge(
                "A commit may hold 1,000,000 files and folders, 8 GiB in all, with paths of 4,096 bytes (128 MiB in all).",
                "Leave generated files and data out of the repository.");
    }
}
