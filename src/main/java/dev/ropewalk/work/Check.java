package dev.ropewalk.work;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that must hold of a delivery's head before it is accepted. */
public record Check(
        Type type,

        @Arg("The name in `check.report`, or of a file under `executables/`.") @Nullable
        String name,

        @Nullable String benchmark,
        @Arg(orNumber = true) @Nullable String version,
        @Arg("The Run to compare with.") @Nullable String baseline,
        @Nullable Require require,

        @Arg("How much worse still counts as not worse; 0.02 by default.") @Nullable
        Double margin,

        @Nullable Double minPassRate) {
    public static final String HINT =
            "{type:reported|executable,name} or {type:eval,benchmark,version,baseline,require?:not_worse|better}";

    public enum Type {
        REPORTED,
        EXECUTABLE,
        EVAL
    }

    public enum Require {
        NOT_WORSE,
        BETTER
    }

    public static Check named(Type type, String name) {
        return new Check(type, name, null, null, null, null, null, null);
    }

    /** What results and guidance call it. */
    public String label() {
        return name != null ? name : benchmark + " " + version;
    }

    /** The checks, if each has the fields that its type needs and no others. */
    public static List<Check> complete(List<Check> checks) {
        for (Check check : checks) {
            if (check.type == Type.EVAL
                    ? !check.isWholeEval()
                    : check.name == null || !check.equals(named(check.type, check.name))) {
                throw Problem.invalidField(
                        "checks",
                        "has one whose fields do not fit its type",
                        "A reported or executable check has only `name`. An eval check has `benchmark`, `version`, and `baseline`"
                                + " (with `require` and `margin` if you wish) or `min_pass_rate`; rates are from 0 to 1.");
            }
        }
        return checks;
    }

    private boolean isWholeEval() {
        return benchmark != null
                && version != null
                && (baseline != null || (minPassRate != null && require == null && margin == null))
                && Stream.of(margin, minPassRate).allMatch(rate -> rate == null || (rate >= 0 && rate <= 1));
    }
}
