package dev.ropewalk.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a method to be an operation. Its last parameter is the input record and it returns the output record; the
 * REST route, MCP tool, schemas and reference entry all follow from that.
 *
 * <p>A short operation takes {@code (Tx, Caller, Input)} and runs in one transaction. A long one takes {@code (Steps,
 * Input)} and opens short transactions of its own.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Op {
    /** Whether an operation changes anything. Only a command has a receipt. */
    enum Kind {
        QUERY,
        COMMAND
    }

    String name();

    Kind kind();

    /** The caller needs one of these. With none, any credential that reaches the project will do. */
    Scope[] scope();

    /** Whether a signed-in person needs no scope to do this for themselves. The operation checks whom it is for. */
    boolean forSelf() default false;

    /** What it does, for the reference and OpenAPI. */
    String doc();

    /** The MCP tool that reaches it: its own name, or a tool that takes it as {@code op}. Empty keeps it off MCP. */
    String tool() default "";

    /** The few words that a model needs beyond the names. Every byte is paid for in every agent's context. */
    String hint() default "";

    /** Whether it belongs to the hub and not to one project. */
    boolean hub() default false;

    /** Whether it runs users' code, whose effects the hub cannot know. */
    boolean openWorld() default false;
}
