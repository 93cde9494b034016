package dev.ropewalk.testing;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a suite on SQLite and on PostgreSQL. Each test gets a new project, in which {@code owner} has every scope. */
@ParameterizedClass(name = "on {0}")
@EnumSource(Db.class)
public abstract class OnBothDatabases {
    @Parameter
    protected Db db;

    protected TestHub hub;
    protected Api owner;

    @BeforeEach
    final void enterANewProject() {
        hub = TestHub.shared(db);
        owner = hub.newProject();
    }
}
