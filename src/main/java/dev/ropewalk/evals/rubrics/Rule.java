package dev.ropewalk.evals.rubrics;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.evals.benchmarks.Criteria;
import dev.ropewalk.evals.benchmarks.Values;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A Rubric, ready to judge. Patterns are RE2's, so no output can make one slow. */
public final class Rule {
    /** Why an output fails, if it does. */
    private interface Test extends Function<String, Optional<String>> {}

    /** The expected value cannot be judged against. The message never quotes it. */
    private static final class Unusable extends RuntimeException {
        Unusable(String why) {
            super(why, null, false, false);
        }
    }

    private final Criteria.Rubric rubric;
    private final @Nullable Pattern extract;
    private final @Nullable Pattern expectedExtract;
    private final @Nullable Test fixed;

    /** Refuses a Rubric that could judge nothing. */
    public Rule(Criteria.Rubric rubric) {
        this.rubric = rubric;
        try {
            extract = rubric.extract() == null ? null : pattern(rubric.extract(), "`extract`");
            expectedExtract =
                    rubric.expectedExtract() == null ? null : pattern(rubric.expectedExtract(), "`expected_extract`");
            if (rubric.tolerance() != null && (rubric.tolerance() < 0 || rubric.type() != Criteria.Type.NUMBER)) {
                throw new Unusable("`tolerance` is for the type `number`, and cannot be negative");
            }
            fixed = rubric.value() == null || rubric.type().isOpinion() ? null : test(rubric.value());
        } catch (Unusable e) {
            throw Problem.invalid(
                    "The Rubric `" + rubric.id() + "` cannot be used: " + e.getMessage() + ".",
                    "Correct it and publish again.");
        }
    }

    /** What keeps a Case with that expected value from being judged, if anything. */
    public @Nullable String lack(@Nullable JsonNode expected) {
        try {
            if (fixed == null && !rubric.type().isOpinion()) {
                var _ = test(expected);
            }
            return null;
        } catch (Unusable e) {
            return e.getMessage();
        }
    }

    /** {@code pending} if it is for a model or a person to say. */
    public Judgment judge(String output, Supplier<@Nullable JsonNode> expected) {
        String answer = answer(output);
        if (answer == null) {
            return Judgment.of(Result.FAIL, "`extract` finds nothing in the output.");
        }
        if (rubric.type().isOpinion()) {
            return Judgment.of(Result.PENDING, null);
        }
        try {
            Optional<String> fault = (fixed != null ? fixed : test(expected.get())).apply(answer);
            return Judgment.of(
                    fault.isEmpty() ? Result.PASS : Result.FAIL,
                    fault.map(Values::note).orElse(null));
        } catch (StackOverflowError _) {
            return Judgment.of(Result.ERROR, "The schema refers to itself without end.");
        }
    }

    /** The part of an output that is judged. */
    public @Nullable String answer(String output) {
        return lastMatch(extract, output);
    }

    /** What a model is shown as the right answer. */
    public @Nullable String reference(@Nullable JsonNode expected) {
        JsonNode value = rubric.value() != null ? rubric.value() : expected;
        return value == null ? null : lastMatch(expectedExtract, Values.text(value));
    }

    private Test test(@Nullable JsonNode value) {
        String whole = reference(value);
        if (value == null || whole == null) {
            throw new Unusable(
                    value == null ? "there is no `expected` and no `value`" : "`expected_extract` finds nothing");
        }
        String wanted = whole.strip();
        boolean structured = value.isContainer() && expectedExtract == null;
        if (whole.isEmpty() && rubric.type() != Criteria.Type.EQUALS) {
            throw new Unusable("the expected value is empty");
        }
        return switch (rubric.type()) {
            case EQUALS ->
                answer -> unless(
                        structured
                                ? sameJson(value, answer)
                                : composed(answer.strip()).equals(composed(wanted)),
                        () -> "Expected " + Texts.quote(wanted) + ", found " + Texts.quote(answer.strip()) + ".");
            case CONTAINS ->
                answer -> pieces(value, whole)
                        .filter(piece -> !composed(answer).contains(composed(piece)))
                        .findFirst()
                        .map(piece -> "The output lacks " + Texts.quote(piece) + ".");
            case NOT_CONTAINS ->
                answer -> pieces(value, whole)
                        .filter(piece -> composed(answer).contains(composed(piece)))
                        .findFirst()
                        .map(piece -> "The output contains " + Texts.quote(piece) + ".");
            case REGEX -> {
                Pattern pattern = pattern(whole, "the expected value");
                yield answer ->
                        unless(pattern.matcher(answer).find(), () -> "Nothing matches " + Texts.quote(whole) + ".");
            }
            case NUMBER -> near(number(wanted), BigDecimal.valueOf(requireNonNullElse(rubric.tolerance(), 0.0)));
            case MAX_LENGTH -> {
                double most = number(wanted).doubleValue();
                yield answer -> {
                    int length = answer.codePointCount(0, answer.length());
                    return unless(
                            length <= most,
                            () -> "The output has " + length + " characters; the most is " + wanted + ".");
                };
            }
            case JSON_SCHEMA -> schema(whole);
            case MODEL, HUMAN -> throw new IllegalStateException("an opinion has no test");
        };
    }

    private Stream<String> pieces(JsonNode value, String text) {
        return value.isArray() && expectedExtract == null ? value.valueStream().map(Values::text) : Stream.of(text);
    }

    /** An é is one letter, whether it was saved as one character or as two. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static Test near(BigDecimal wanted, BigDecimal tolerance) {
        return answer -> {
            BigDecimal found = Numbers.last(answer.strip());
            return unless(
                    found != null && found.subtract(wanted).abs().compareTo(tolerance) <= 0,
                    () -> "Expected " + wanted + ", found " + (found == null ? "no number" : found) + ".");
        };
    }

    private static Test schema(String text) {
        try {
            JsonNode definition = Values.parse(text);
            if (definition.isObject()) {
                return JsonSchemas.compile(definition)::apply;
            }
        } catch (RuntimeException | StackOverflowError _) {
            // Refused below: the library's words would quote the value.
        }
        throw new Unusable("the expected value is not a JSON Schema with RE2 patterns and no outside reference");
    }

    private static BigDecimal number(String text) {
        if (Numbers.misleads(text)) {
            throw new Unusable("the expected number is not written plainly, as in -1250.5");
        }
        BigDecimal number = Numbers.last(text);
        if (number == null) {
            throw new Unusable("the expected value holds no number");
        }
        return number;
    }

    private static boolean sameJson(JsonNode wanted, String answer) {
        try {
            return wanted.equals(
                    (a, b) -> a.isNumber() && b.isNumber()
                            ? a.decimalValue().compareTo(b.decimalValue())
                            : a.equals(b) ? 0 : 1,
                    Values.parse(answer));
        } catch (JacksonException _) {
            return false;
        }
    }

    private static Optional<String> unless(boolean holds, Supplier<String> fault) {
        return holds ? Optional.empty() : Optional.of(fault.get());
    }

    private static Pattern pattern(String regex, String what) {
        try {
            return Pattern.compile(regex, Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            throw new Unusable(what + " is not an RE2 pattern (" + e.getDescription() + ")");
        }
    }

    private static @Nullable String lastMatch(@Nullable Pattern pattern, String raw) {
        String text = raw.replace("\r\n", "\n");
        if (pattern == null) {
            return text;
        }
        Matcher match = pattern.matcher(text);
        String last = null;
        while (match.find()) {
            // After `(.*)$` has taken a line, it matches once more, emptily, at that line's end.
            if (last == null || match.end() > match.start()) {
                last = match.group(Math.min(1, match.groupCount()));
            }
        }
        return last;
    }
}
