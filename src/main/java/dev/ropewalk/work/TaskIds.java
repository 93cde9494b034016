package dev.ropewalk.work;

import dev.ropewalk.store.Tx;

/** A task's id holds its project above 32 bits and its number below, so a project's tasks lie together in order. */
public final class TaskIds {
    public static final String DOC = "A task's id, such as `T-12`, or the id that it had where it was imported from.";

    private TaskIds() {}

    public static long of(long project, long number) {
        return project << 32 | number;
    }

    public static long project(long id) {
        return id >>> 32;
    }

    public static long number(long id) {
        return id & 0xffff_ffffL;
    }

    public static String name(long id) {
        return "T-" + number(id);
    }

    /** The id that the project's next task gets. */
    public static long next(Tx tx, long project) {
        long last =
                tx.number("select max(id) as n from tasks where id > ? and id < ?", of(project, 0), of(project + 1, 0));
        return Math.max(last, of(project, 0)) + 1;
    }
}
