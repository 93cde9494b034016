package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Problem;
import java.time.Duration;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Signing in and out. */
public final class SigninPages {
    /** {@code email} is present once a code has been asked for. */
    public record Form(
            boolean sendsCodes,
            @Nullable String email,
            @Nullable Problem refusal) {}

    private final Doorway doorway;
    private final Cookies cookies;

    SigninPages(Doorway doorway, Cookies cookies) {
        this.doorway = doorway;
        this.cookies = cookies;
    }

    /** The path if it is one of this hub's, so that no form or cookie can send a browser elsewhere. */
    static String local(String path) {
        return path.matches("/(?![/\\\\])[\\x21-\\x7e]*") ? path : "/";
    }

    void route(Pages pages) {
        pages.getOutside("/signin", visit -> form(visit, null, null));
        pages.postBeforeSignin("/signin", this::byMail);
        // Only the button uses the link up, so a mail scanner that opens it does no harm.
        pages.getOutside("/signin/{link}", visit -> visit.showAlone("Sign in", "signin/link", ""));
        pages.postBeforeSignin(
                "/signin/{link}",
                visit -> enter(
                        visit,
                        doorway.redeem(visit.path("link"))
                                .orElseThrow(() -> Problem.forbidden(
                                        "This link has been used, or has expired.",
                                        "Run `ropewalk open`, or ask an admin for a new one."))));
        pages.postOutside("/signout", visit -> {
            visit.call(
                    "signin.end",
                    Json.object().put("everywhere", !visit.form("everywhere").isEmpty()));
            cookies.remove(visit.ctx, Cookies.SESSION);
            visit.redirect("/signin");
        });
    }

    private void byMail(Visit visit) {
        String email = visit.form("email");
        boolean hasCode = visit.ctx.formParam("code") != null;
        try {
            if (hasCode) {
                enter(
                        visit,
                        doorway.verifyCode(email, visit.form("code"))
                                .orElseThrow(() -> Problem.forbidden(
                                        "That code is wrong or has expired.", "Check it, or ask for a new one.")));
            } else {
                doorway.sendCode(email);
                form(visit, email, null);
            }
        } catch (Problem refusal) {
            visit.ctx.status(refusal.status());
            form(visit, hasCode ? email : null, refusal);
        }
    }

    private void form(Visit visit, @Nullable String email, @Nullable Problem refusal) {
        visit.showAlone("Sign in", "signin/form", new Form(doorway.sendsCodes(), email, refusal));
    }

    private void enter(Visit visit, String secret) {
        String next = requireNonNullElse(cookies.get(visit.ctx, Cookies.NEXT), "");
        cookies.set(visit.ctx, Cookies.SESSION, secret, Duration.ofDays(30));
        cookies.remove(visit.ctx, Cookies.NEXT);
        try {
            visit.redirect(local(new String(Base64.getUrlDecoder().decode(next), UTF_8)));
        } catch (IllegalArgumentException mangled) {
            visit.redirect("/");
        }
    }
}
