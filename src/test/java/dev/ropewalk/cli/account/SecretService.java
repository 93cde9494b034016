package dev.ropewalk.cli.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real gnome-keyring, unlocked, on a D-Bus of its own. */
final class SecretService implements AutoCloseable {
    private final Jar user;
    private final Process bus;
    private final Process keyring;

    SecretService(Path folder) throws IOException {
        // This bus starts no service by itself, so nothing runs that the test does not end.
        Path config = Files.writeString(folder.resolve("bus.conf"), """
                <busconfig>
                  <type>session</type>
                  <listen>unix:path=%s/bus</listen>
                  <policy context="default">
                    <allow send_destination="*"/> <allow receive_sender="*"/> <allow own="*"/>
                  </policy>
                </busconfig>""".formatted(folder));
        user = Jar.at(folder)
                .with("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + folder + "/bus")
                .with("XDG_RUNTIME_DIR", folder.toString());
        bus = start("", "dbus-daemon", "--config-file=" + config, "--nofork", "--print-address");
        assertThat(bus.inputReader().readLine()).startsWith("unix:");
        keyring = start("password", "gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets");
        Eventually.holds(() -> assertThat(start("x", "secret-tool", "store", "--label=ready", "ready", "yes")
                        .onExit()
                        .join()
                        .exitValue())
                .isZero());
    }

    String address() {
        return user.variables().get("DBUS_SESSION_BUS_ADDRESS");
    }

    boolean holds(String profile) {
        return start("", "secret-tool", "lookup", "service", "ropewalk", "account", profile)
                        .onExit()
                        .join()
                        .exitValue()
                == 0;
    }

    @Override
    public void close() {
        keyring.destroyForcibly().onExit().join();
        bus.destroyForcibly().onExit().join();
    }

    private Process start(String input, String... command) {
        try {
            Process process = user.command().command(command).start();
            try (var in = process.outputWriter()) {
                in.write(input);
            }
            return process;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
