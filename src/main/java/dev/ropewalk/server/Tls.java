package dev.ropewalk.server;

import dev.ropewalk.core.Problem;
import dev.ropewalk.store.Chores;
import java.nio.file.Path;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import nl.altindag.ssl.SSLFactory;
import nl.altindag.ssl.pem.util.PemUtils;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A certificate chain and its key, as PEM files. */
public record Tls(Path certificate, Path key) {
    private static final Logger LOG = LoggerFactory.getLogger(Tls.class);

    /** The files are read again every hour, so a renewed certificate needs no restart. */
    SslContextFactory.Server load(Chores chores) {
        var factory = new SslContextFactory.Server();
        factory.setSslContext(read());
        chores.every(Duration.ofHours(1), "reload the certificate", () -> {
            try {
                SSLContext renewed = read();
                factory.reload(same -> same.setSslContext(renewed));
            } catch (Exception e) {
                LOG.warn("Keeping the old certificate: {}", e.getMessage());
            }
        });
        return factory;
    }

    private SSLContext read() {
        try {
            return SSLFactory.builder()
                    .withIdentityMaterial(PemUtils.loadIdentityMaterial(certificate, key))
                    .build()
                    .getSslContext();
        } catch (RuntimeException e) {
            throw Problem.invalid(
                    "Cannot read the certificate " + certificate + " and its key " + key + ": " + e.getMessage(),
                    "Give --tls-cert a PEM certificate chain, and --tls-key its unencrypted PEM key.");
        }
    }
}
