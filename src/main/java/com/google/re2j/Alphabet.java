package com.google.re2j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Sorts all characters into the few classes that one program can tell apart, which keeps its table narrow. */
final class Alphabet {
    /** The class of a byte that must be looked at with its neighbours: a CR, or part of a longer character. */
    static final int DECODE = 0;

    static final int LINE_END = 1;

    /** A lone CR or a byte that is not UTF-8. As in ripgrep, nothing matches it. */
    static final int UNMATCHED = 2;

    final int[] ofByte = new int[256];
    final boolean seesWords;

    private final int[] starts;
    private final int[] classes;
    private final List<Integer> examples = new ArrayList<>(List.of(-1, -1, -1));

    Alphabet(Prog program) {
        Map<String, Inst> tests = new LinkedHashMap<>();
        Set<int[]> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        boolean words = false;
        for (int pc = 0; pc < program.numInst(); pc++) {
            Inst inst = program.getInst(pc);
            if (Inst.isRuneOp(inst.op) && seen.add(inst.runes)) {
                tests.putIfAbsent(inst.arg + Arrays.toString(inst.runes), inst);
            }
            words |= inst.op == Inst.EMPTY_WIDTH && inst.arg >= Utils.EMPTY_WORD_BOUNDARY;
        }
        seesWords = words;
        starts = boundaries(tests.values());
        classes = new int[starts.length];
        Map<BitSet, Integer> known = new HashMap<>();
        for (int i = 0; i < starts.length; i++) {
            int rune = starts[i];
            BitSet answers = new BitSet();
            answers.set(0, seesWords && Utils.isWordRune(rune));
            int bit = 1;
            for (Inst test : tests.values()) {
                answers.set(bit++, test.matchRune(rune));
            }
            classes[i] = known.computeIfAbsent(answers, _ -> {
                examples.add(rune);
                return examples.size() - 1;
            });
        }
        System.arraycopy(classes, 0, ofByte, 0, 128);
        ofByte['\r'] = DECODE;
        ofByte['\n'] = LINE_END;
    }

    private static int[] boundaries(Collection<Inst> tests) {
        IntStream.Builder edges = IntStream.builder();
        IntStream.rangeClosed(0, 128).forEach(edges);
        for (Inst test : tests) {
            if (test.runes.length == 1) {
                int rune = test.runes[0];
                do {
                    edges.add(rune).add(rune + 1);
                    rune = Unicode.simpleFold(rune);
                } while (rune != test.runes[0]);
            } else {
                for (int i = 0; i < test.runes.length; i += 2) {
                    edges.add(test.runes[i]).add(test.runes[i + 1] + 1);
                }
            }
        }
        return edges.build().sorted().distinct().toArray();
    }

    int size() {
        return examples.size();
    }

    int of(int rune) {
        int at = Arrays.binarySearch(starts, rune);
        return classes[at >= 0 ? at : -at - 2];
    }

    /** A character of the class, or -1. */
    int example(int type) {
        return examples.get(type);
    }
}
