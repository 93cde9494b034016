package dev.ropewalk.inspector;

import dev.ropewalk.access.oauth.Authorization;
import java.util.Map;
import java.util.Optional;

/** What happens before there is a caller, and so is no operation. A sign-in yields the secret for the cookie. */
public interface Doorway {
    Optional<String> redeem(String link);

    boolean sendsCodes();

    void sendCode(String email);

    Optional<String> verifyCode(String email, String code);

    Authorization authorization(Map<String, String> parameters);
}
