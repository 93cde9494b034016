package dev.ropewalk.code.handlers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/** A target for {@code scripts/fuzz}. */
public final class CgiFuzzer {
    private CgiFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Integer status = Cgi.parse(new String(input, UTF_8)).status();
        if (status != null) {
            assertThat(status).isBetween(100, 999);
        }
    }
}
