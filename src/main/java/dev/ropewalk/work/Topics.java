package dev.ropewalk.work;

/** The signals of a project's ledger. */
public final class Topics {
    private Topics() {}

    /** Anything changed. */
    public static String ledger(long project) {
        return "ledger:" + project;
    }

    /** A task may have become eligible. */
    public static String offers(long project) {
        return "offers:" + project;
    }

    /** A delivery wants a decision. */
    public static String reviews(long project) {
        return "reviews:" + project;
    }
}
