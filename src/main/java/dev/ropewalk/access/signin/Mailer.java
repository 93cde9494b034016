package dev.ropewalk.access.signin;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.core.Problem;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends mail through the SMTP server at {@code url}. Beyond this machine it insists on TLS. */
public record Mailer(URI url, String from) {
    private static final Logger LOG = LoggerFactory.getLogger(Mailer.class);

    public Mailer {
        if (url.getHost() == null || !List.of("smtp", "smtps").contains(String.valueOf(url.getScheme()))) {
            throw Problem.invalid(
                    "ROPEWALK_SMTP_URL is not an SMTP address.",
                    "Give one such as smtp://user:password@mail.example.com:587.");
        }
    }

    /** Returns at once, so that how long an answer takes does not tell whether a mail was sent. */
    void sendLater(String to, String subject, String text) {
        Thread.ofVirtual().name("mail").start(() -> {
            try {
                send(to, subject, text);
            } catch (MessagingException e) {
                LOG.warn("Could not send a sign-in code through {}: {}", url.getHost(), e.getMessage());
            }
        });
    }

    private void send(String to, String subject, String text) throws MessagingException {
        boolean wrapped = url.getScheme().equals("smtps");
        String upgraded = String.valueOf(!wrapped && !Addresses.isLoopback(url.getHost()));
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "mail.smtp.host",
                url.getHost(),
                "mail.smtp.port",
                String.valueOf(url.getPort() > 0 ? url.getPort() : wrapped ? 465 : 587),
                "mail.smtp.ssl.enable",
                String.valueOf(wrapped),
                "mail.smtp.starttls.enable",
                upgraded,
                "mail.smtp.starttls.required",
                upgraded,
                "mail.smtp.connectiontimeout",
                "15000",
                "mail.smtp.timeout",
                "15000",
                "mail.from",
                from));
        MimeMessage message = new MimeMessage(Session.getInstance(settings));
        message.setFrom(from);
        message.setRecipients(Message.RecipientType.TO, to);
        message.setSubject(subject);
        message.setText(text, "UTF-8");
        if (url.getUserInfo() == null) {
            Transport.send(message);
        } else {
            String[] login = url.getUserInfo().split(":", 2);
            Transport.send(message, login[0], login.length > 1 ? login[1] : "");
        }
    }

    @Override
    public String toString() {
        return "mail through " + url.getHost();
    }
}
