package dev.ropewalk.access;

import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Tx;
import java.util.function.BiFunction;

/** The short transactions of a long operation. Each one authorizes the caller afresh. */
public interface Steps {
    /** The caller as of the call's start. */
    Caller caller();

    <T> T read(BiFunction<Tx, Caller, T> work);

    <T> T write(BiFunction<Tx, Caller, T> work);

    /** A command's last write. What it returns is the command's result, and is kept as its receipt. */
    <T> T commit(BiFunction<Tx, Caller, T> work);
}
