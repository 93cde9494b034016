package dev.ropewalk.server;

import dev.ropewalk.access.Projects;
import dev.ropewalk.access.Role;
import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.CredentialKind;
import dev.ropewalk.core.Subject;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The transactions of work that is no operation and keeps no receipt: a streamed request, or the hub's own. */
record PlainSteps(Store store, Caller caller, Function<Tx, Caller> authorize) implements Steps {
    /** For what the hub does by itself in a project, for no credential. */
    static PlainSteps ofHub(Store store, long project) {
        var place = new Caller.Place(
                project, store.read(tx -> Projects.get(tx, project)).key());
        var identity = new Caller.Identity("hub", "hub", CredentialKind.KEY, "hub", "the hub", false);
        var hub = new Caller(identity, place, Role.READER.scopes(), List.of(), new Subject());
        return new PlainSteps(store, hub, _ -> hub);
    }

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
