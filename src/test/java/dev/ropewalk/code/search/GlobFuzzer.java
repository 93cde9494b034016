package dev.ropewalk.code.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.testing.Fuzzing;

/** A target for {@code scripts/fuzz}. */
public final class GlobFuzzer {
    private GlobFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        Fuzzing.refusesOrAccepts(() -> new Glob(new String(input, UTF_8), "glob"));
    }
}
