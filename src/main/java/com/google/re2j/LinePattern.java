package com.google.re2j;

/** An RE2 pattern for single lines. It is in re2j's package because that library's parser is not public. */
public final class LinePattern {
    private static final int MOST_INSTRUCTIONS = 20_000;

    final Prog program;
    final Alphabet alphabet;
    private final Needle needle;

    /** Throws {@link PatternSyntaxException} for a pattern that is malformed or too large. */
    public LinePattern(String pattern, boolean literal, boolean anyCase) {
        int flags = RE2.PERL | (anyCase ? RE2.FOLD_CASE : 0);
        Regexp tree = Parser.parse(literal ? RE2.quoteMeta(pattern) : pattern, flags);
        needle = Needles.of(tree);
        program = Compiler.compileRegexp(Simplify.simplify(tree));
        if (program.numInst() > MOST_INSTRUCTIONS) {
            throw new PatternSyntaxException("it repeats too much");
        }
        alphabet = new Alphabet(program);
    }

    public Needle needle() {
        return needle;
    }
}
