package dev.ropewalk.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Person;
import dev.ropewalk.testing.Release;
import dev.ropewalk.testing.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.subethamail.wiser.Wiser;
import tools.jackson.databind.JsonNode;

/** What needs a hub of its own: mail, TLS, recovery, and what it leaves on disk. It runs on the trimmed runtime. */
class ServedSigninTest {
    @TempDir
    Path home;

    @Test
    void aMailedCodeSignsInOnceGuessingIsLimitedAndTheFormTellsNobodyWhoIsAMember() {
        int port = Scratch.freePort();
        Wiser mail = Wiser.create(
                org.subethamail.smtp.server.SMTPServer.port(port).bindAddress(InetAddress.getLoopbackAddress()));
        mail.start();
        Jar jar = Release.at(home)
                .with("ROPEWALK_SMTP_URL", "smtp://127.0.0.1:" + port)
                .with("ROPEWALK_MAIL_FROM", "hub@example.com");
        try (Jar.Served hub = jar.serve()) {
            new Api(hub.url(), "main", hub.ownerKey())
                    .call("member.add", "name", "dev", "email", "dev@example.com", "role", "reader");
            Person nobody = new Person(hub.url(), "");
            assertThat(nobody.postRaw("/signin", "email", "who@example.com")
                            .body()
                            .replace("who@", "Dev@"))
                    .isEqualTo(nobody.postRaw("/signin", "email", "Dev@example.com")
                            .body());
            String[] first = {"email", "dev@example.com", "code", code(mail, 1)};

            assertThat(Person.from(hub.url(), nobody.postRaw("/signin", first))
                            .get("/p/main")
                            .statusCode())
                    .isEqualTo(200);
            assertThat(nobody.postRaw("/signin", first).statusCode()).isEqualTo(403);

            nobody.postRaw("/signin", "email", "dev@example.com");
            IntStream.range(0, 9).forEach(_ -> nobody.postRaw("/signin", "email", "dev@example.com", "code", "wrong"));
            assertThat(nobody.postRaw("/signin", "email", "dev@example.com", "code", code(mail, 2))
                            .body())
                    .contains("too often");
        } finally {
            mail.stop();
        }
    }

    @Test
    void beyondLoopbackItServesOnlyWithTlsOrAProxy() throws Exception {
        assertThat(Release.at(home)
                        .run("serve", "--host", "0.0.0.0", "--port", "0")
                        .err())
                .contains("--tls-cert", "--public-url");
        assertThat(new ProcessBuilder(
                                "openssl",
                                "req",
                                "-x509",
                                "-newkey",
                                "rsa:2048",
                                "-nodes",
                                "-keyout",
                                "key.pem",
                                "-out",
                                "cert.pem",
                                "-subj",
                                "/CN=hub",
                                "-addext",
                                "subjectAltName=IP:127.0.0.1")
                        .directory(home.toFile())
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .isZero();
        assertThat(Release.at(home)
                        .run("serve", "--port", "0", "--tls-cert", "key.pem", "--tls-key", "cert.pem")
                        .err())
                .contains("Cannot read the certificate");

        try (Jar.Served hub = Release.at(home).serve("--tls-cert", "cert.pem", "--tls-key", "key.pem");
                HttpClient client = HttpClient.newBuilder()
                        .sslContext(trusting(home.resolve("cert.pem")))
                        .build()) {
            HttpResponse<String> redirected = client.send(
                    HttpRequest.newBuilder(hub.url().resolve("/projects")).build(),
                    HttpResponse.BodyHandlers.ofString());

            assertThat(hub.url().getScheme()).isEqualTo("https");
            assertThat(redirected.headers().firstValue("Set-Cookie").orElseThrow())
                    .startsWith("__Host-")
                    .contains("Secure");
        }
    }

    @Test
    void anOwnerWhoLostEverythingRecoversAndNoSecretIsInTheDatabaseOrTheLog() throws IOException {
        Jar jar = Release.at(home).with("ROPEWALK_PORT", String.valueOf(Scratch.freePort()));
        List<String> secrets = new ArrayList<>();
        String printed;
        try (Jar.Served hub = jar.serve()) {
            JsonNode added = new Api(hub.url(), "main", hub.ownerKey())
                    .call("member.add", "name", "dev", "role", "admin", "request_id", "r");
            Person dev = Person.byLink(hub.url(), added.path("signin_url").asString());
            dev.post("/p/main/do/member.remove", "member", "owner");
            secrets.addAll(List.of(
                    hub.ownerKey(),
                    added.path("key").asString(),
                    added.path("signin_url").asString(),
                    dev.cookie()));
            Jar.Result ended = hub.running().stop();
            printed = ended.out()
                    + ended.err()
                    + new String(
                            Files.readAllBytes(jar.data().resolve("ropewalk.db")),
                            java.nio.charset.StandardCharsets.ISO_8859_1);
        }
        assertThat(secrets).noneMatch(secret -> printed.contains(secret.substring(secret.length() - 40)));
        Files.delete(jar.data().resolve("owner.key"));

        String link = jar.run("recover").ok().out().lines().toList().getLast().strip();

        try (Jar.Served hub = jar.serve()) {
            assertThat(Person.byLink(hub.url(), link).get("/p/main/members").statusCode())
                    .isEqualTo(200);
            new Api(hub.url(), "main", hub.ownerKey()).call("members.list");
            new Api(hub.url(), "main", secrets.getFirst()).refused("unauthorized", "whoami");
        }
    }

    private static String code(Wiser mail, int count) {
        Eventually.holds(() -> assertThat(mail.getMessages())
                .hasSize(count)
                .allMatch(message -> message.getEnvelopeReceiver().equals("dev@example.com")));
        return Pattern.compile("code is (\\d{6})")
                .matcher(new String(mail.getMessages().getLast().getData(), UTF_8))
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static SSLContext trusting(Path certificate) throws Exception {
        KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null);
        try (InputStream pem = Files.newInputStream(certificate)) {
            trusted.setCertificateEntry(
                    "hub", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        managers.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, managers.getTrustManagers(), null);
        return context;
    }
}
