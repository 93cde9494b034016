package dev.ropewalk.cli.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.cli.Relay;
import dev.ropewalk.cli.ThroughTheJar;
import dev.ropewalk.cli.bridge.FakeHost;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Person;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LoginTest extends ThroughTheJar {
    private Person person;
    private Jar jar;

    @BeforeEach
    void signAMaintainerInToTheInspector() {
        JsonNode added = owner.call("member.add", "name", "lead", "role", "maintainer");
        person = Person.byLink(hub.url(), added.path("signin_url").asString());
        jar = Jar.at(home).with("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + home + "/no-bus");
    }

    @Test
    void aLoginLivesInTheKeyringIsAnAgentThroughTheBridgeAndIsRevokedByLogout(@TempDir Path desktop) throws Exception {
        try (var keyring = new SecretService(desktop)) {
            jar = jar.with("DBUS_SESSION_BUS_ADDRESS", keyring.address());
            try (Jar.Running login = startLogin("--profile", "work")) {
                String callback = approve(login);
                assertThat(person.get(callback.replace("state=", "state=x")).statusCode())
                        .isEqualTo(400);
                assertThat(person.get(callback).statusCode()).isEqualTo(200);
                assertThat(login.finish().ok().out()).contains("as lead");
            }
            assertThat(keyring.holds("work")).isTrue();
            assertThat(home.resolve(".config/ropewalk/secrets")).doesNotExist();
            assertThat(jar.run("status").ok().out()).contains("profile work", owner.project());
            assertThat(jar.run("call", "capabilities").json().path("scopes").toString())
                    .contains("work:plan");
            try (var host = new FakeHost(jar)) {
                assertThat(host.call("work_query", "op", "capabilities")
                                .path("scopes")
                                .toString())
                        .contains("work:write")
                        .doesNotContain("work:plan");
            }

            jar.run("logout").ok();
            assertThat(keyring.holds("work")).isFalse();
            assertThat(logins()).containsExactly("revoked");
        }
    }

    @Test
    void withoutAKeyringTheErrorNamesTheChoicesBeforeAnybodySignsIn() {
        Jar.Result result = jar.run("login", hub.url().toString(), "--no-browser");
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("ROPEWALK_API_KEY", "--store file").doesNotContain("authorize");
    }

    @Test
    void processesThatRefreshAtOnceAllGoOnAndTheLoginGoesToNoOtherHub() throws Exception {
        try (Jar.Running login = startLogin("--store", "file")) {
            login.process().outputWriter().append(approve(login) + "\n").flush();
            login.finish().ok();
        }
        Path secret = home.resolve(".config/ropewalk/secrets/default.json");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(secret)))
                .isEqualTo("rw-------");

        try (var bridge = new FakeHost(jar)) {
            bridge.call("work_query", "op", "work.next");
            hub.advance(Duration.ofMinutes(61));
            Stream.generate(() -> jar.start("status"))
                    .limit(4)
                    .toList()
                    .forEach(status -> status.finish().ok());
            // The bridge's own refresh token is long spent by now, and using it would end the login.
            hub.advance(Duration.ofMinutes(61));
            bridge.call("work_query", "op", "work.next");
        }
        assertThat(logins()).containsExactly("active");
        assertThat(jar.with("ROPEWALK_API_KEY", owner.key()).run("status").ok().out())
                .contains("ROPEWALK_API_KEY");

        try (var elsewhere = new Relay(hub.url())) {
            assertThat(jar.with("ROPEWALK_API_BASE", elsewhere.url().toString())
                            .run("status")
                            .exit())
                    .isEqualTo(3);
            Path profile = home.resolve(".config/ropewalk/profiles/default.json");
            Files.writeString(
                    profile,
                    Files.readString(profile)
                            .replace(hub.url().toString(), elsewhere.url().toString()));
            assertThat(jar.run("status").exit()).isEqualTo(3);
            assertThat(elsewhere.count("")).isZero();
        }
    }

    @Test
    void aPersonInTwoOrganizationsChoosesOneAndCanSwitchLater() throws Exception {
        String other = owner.project() + "-other";
        owner.call("organization.create", "key", other);
        owner.call("project.create", "key", other, "organization", other);
        person = Person.byLink(hub.url(), owner.call("signin.link").path("url").asString());
        try (Jar.Running login = startLogin("--store", "file")) {
            person.get(approve(login));
            login.await("Which organization");
            login.process().outputWriter().append(other + "\n").flush();
            login.finish().ok();
        }
        jar.run("task", "add", "In the other").ok();
        jar.run("switch", "--project", owner.project()).ok();
        jar.run("task", "add", "In the first").ok();
        assertThat(Stream.of(owner.in(other), owner)
                        .flatMap(in -> Api.each(in.call("work.list").path("tasks"), "title").stream()))
                .containsExactly("In the other", "In the first");
    }

    private Jar.Running startLogin(String... flags) {
        return jar.start(Stream.concat(Stream.of("login", hub.url().toString(), "--no-browser"), Stream.of(flags))
                .toArray(String[]::new));
    }

    private List<String> logins() {
        return Api.each(
                owner.call("keys.list", "member", "lead")
                        .path("keys")
                        .deepCopy()
                        .asArray()
                        .removeIf(key -> !key.path("kind").asString().equals("login")),
                "status");
    }

    /** Returns the address to which the browser is sent back. */
    private String approve(Jar.Running login) {
        return person.post(login.await("http\\S+/authorize\\S+(?=\\s)"))
                .headers()
                .firstValue("Location")
                .orElseThrow();
    }
}
