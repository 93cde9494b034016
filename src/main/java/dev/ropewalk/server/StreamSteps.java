package dev.ropewalk.server;

import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Caller;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The transactions of a request whose body is a stream and not JSON, such as a push. It keeps no receipt. */
record StreamSteps(Store store, Caller caller, Function<Tx, Caller> authorize) implements Steps {
    @Override
    public <T> T read(BiFunction<Tx, Caller, T> work) {
        return store.read(tx -> work.apply(tx, authorize.apply(tx)));
    }

    @Override
    public <T> T write(BiFunction<Tx, Caller, T> work) {
        return store.write(caller.projectId(), tx -> work.apply(tx, authorize.apply(tx)));
    }

    @Override
    public <T> T commit(BiFunction<Tx, Caller, T> work) {
        return write(work);
    }
}
