package dev.ropewalk.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Problem;
import java.util.function.Supplier;

/** What every parser must do with any input. */
public final class Fuzzing {
    private Fuzzing() {}

    /** Any failure but a refusal that names a next step is a finding. */
    public static void refusesOrAccepts(Supplier<?> parse) {
        try {
            assertThat(parse.get()).isNotNull();
        } catch (Problem refusal) {
            assertThat(refusal.next()).isNotBlank();
        }
    }
}
