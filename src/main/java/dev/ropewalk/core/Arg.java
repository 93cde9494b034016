package dev.ropewalk.core;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes and limits one component of an operation's record. A {@code @Nullable} component is optional. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Arg {
    /** What it means, for the reference and OpenAPI. */
    String value() default "";

    /** What a model is told of it in {@code tools/list}; nothing when the name says enough. */
    String hint() default "";

    /** The smallest number. */
    long min() default 0;

    /** The largest number, or the most characters of a text. Zero leaves the default of {@link Shapes}. */
    long max() default 0;

    /** The most entries of a list or map. */
    int items() default 100;

    /** A regular expression that the whole text must match; {@link #value} then says it in words. */
    String pattern() default "";

    /** Whether a whole number is taken for its digits, as for a pull request. */
    boolean orNumber() default false;

    /** Whether the empty text is a value, such as an empty file's content, and not a way to leave the argument out. */
    boolean mayBeEmpty() default false;

    /** Whether this output is shown once and so is left out of receipts. */
    boolean secret() default false;
}
