package dev.ropewalk.work;

import dev.ropewalk.core.Arg;

/** The input of an operation that takes only a task. */
public record TaskRef(
        @Arg(value = TaskIds.DOC, orNumber = true) String task) {}
