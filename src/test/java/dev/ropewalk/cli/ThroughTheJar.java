package dev.ropewalk.cli;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.TestHub;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty home directory and a new project. The client cannot tell the databases apart, so one does. */
public abstract class ThroughTheJar {
    @TempDir
    protected Path home;

    protected TestHub hub;
    protected Api owner;

    @BeforeEach
    final void enterANewProject() {
        hub = TestHub.shared(Db.SQLITE);
        owner = hub.newProject();
    }

    /** The jar on the hub's own machine, with no key or login. */
    protected Jar local() {
        return Jar.at(home).with("ROPEWALK_DATA", hub.data().toString()).with("ROPEWALK_PROJECT", owner.project());
    }

    protected Jar as(Api caller) {
        return as(caller, hub.url());
    }

    protected Jar as(Api caller, URI address) {
        return Jar.at(home).against(address, caller.key()).with("ROPEWALK_PROJECT", caller.project());
    }
}
