package dev.ropewalk.work;

import dev.ropewalk.core.Arg;

/** Something that must hold of a delivery's head before it is accepted. */
public record Check(
        Type type,

        @Arg("The name under which `check.report` reports it.")
        String name) {
    public enum Type {
        REPORTED
    }
}
