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

/** The steps of work that the hub does by itself in a project, for no credential. */
record HubSteps(Store store, Caller caller) implements Steps {
    static HubSteps in(Store store, long project) {
        var place = new Caller.Place(
                project, store.read(tx -> Projects.get(tx, project)).key());
        var hub = new Caller.Identity("hub", "hub", CredentialKind.KEY, "hub", "the hub", false);
        return new HubSteps(store, new Caller(hub, place, Role.READER.scopes(), List.of(), new Subject()));
    }

    @Override
    public <T> T read(BiFunction<Tx, Caller, T> work) {
        return store.read(tx -> work.apply(tx, caller));
    }

    @Override
    public <T> T write(BiFunction<Tx, Caller, T> work) {
        return store.write(caller.projectId(), tx -> work.apply(tx, caller));
    }

    @Override
    public <T> T commit(BiFunction<Tx, Caller, T> work) {
        return write(work);
    }
}
