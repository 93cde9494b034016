package dev.ropewalk.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.ropewalk.core.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.Optional;

/** The macOS Keychain or the Linux Secret Service, through its own program. A secret never appears in an argument. */
public record Keyring(Environment env) {
    private static final boolean MAC = System.getProperty("os.name").startsWith("Mac");
    private static final String SERVICE = "ropewalk";
    private static final String SECURITY = "/usr/bin/security";
    private static final int MAC_NOT_FOUND = 44;

    /** Long enough for a person to unlock it. */
    private static final int PATIENCE_SECONDS = 40;

    /** Fails unless a secret can be kept, so that nobody signs in only to have the result thrown away. */
    public void check() {
        write(".probe", "probe");
        delete(".probe");
    }

    Optional<String> read(String account) {
        String saved = MAC
                ? run("", SECURITY, "find-generic-password", "-s", SERVICE, "-a", account, "-w")
                : run("", "secret-tool", "lookup", "service", SERVICE, "account", account);
        return saved.isEmpty()
                ? Optional.empty()
                : Optional.of(new String(Base64.getDecoder().decode(saved), UTF_8));
    }

    void write(String account, String secret) {
        // As one word, it needs no quoting in the Keychain's command language.
        String word = Base64.getEncoder().encodeToString(secret.getBytes(UTF_8));
        if (MAC) {
            run("add-generic-password -U -s " + SERVICE + " -a " + account + " -w " + word + "\n", SECURITY, "-i");
        } else {
            run(word, "secret-tool", "store", "--label=Ropewalk: " + account, "service", SERVICE, "account", account);
        }
    }

    void delete(String account) {
        if (MAC) {
            run("", SECURITY, "delete-generic-password", "-s", SERVICE, "-a", account);
        } else {
            run("", "secret-tool", "clear", "service", SERVICE, "account", account);
        }
    }

    /** What the program printed; nothing if it found no such secret. */
    private String run(String input, String... command) {
        var builder = new ProcessBuilder(command);
        builder.environment().keySet().removeIf(name -> env.get(name).isEmpty());
        try {
            Process process = builder.start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            if (!process.waitFor(PATIENCE_SECONDS, SECONDS)) {
                process.destroyForcibly();
                throw unusable("it did not answer");
            }
            String complaint = new String(process.getErrorStream().readAllBytes(), UTF_8).strip();
            if (process.exitValue() != 0 && process.exitValue() != MAC_NOT_FOUND && !complaint.isEmpty()) {
                throw unusable(complaint);
            }
            return new String(process.getInputStream().readAllBytes(), UTF_8).strip();
        } catch (IOException _) {
            throw unusable(command[0] + " did not run (Debian has it in libsecret-tools)");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw unusable("the call was cancelled");
        }
    }

    private static Problem unusable(String why) {
        return Failures.misconfigured(
                "No keyring can be used: " + why + ".",
                "Unlock it, or set ROPEWALK_API_KEY, or run `ropewalk login --store file` to keep the login in a file"
                        + " that only you can read.");
    }
}
