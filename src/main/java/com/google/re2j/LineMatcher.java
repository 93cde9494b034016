package com.google.re2j;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds matching lines in UTF-8 with a DFA whose states are made as the text reaches them. Time is linear in the
 * text and memory is capped, whatever the pattern. One thread uses one matcher.
 */
public final class LineMatcher {
    private static final int MOST_CELLS = 2 << 20;
    private static final int CELLS_OF_A_STATE = 24;
    private static final int UNKNOWN = 0;
    private static final int MATCHED = -1;

    /** Stand for the character before: none, part of a word, or another. */
    private static final int LINE_START = -1;

    private static final int WORD = 'a';
    private static final int OTHER = ' ';

    private record State(BitSet waiting, int before) {}

    private final Prog program;
    private final Alphabet alphabet;
    private final int width;
    private final boolean seesLineStart;
    private final Runnable checkDeadline;
    private final List<State> states = new ArrayList<>();
    private final Map<State, Integer> rows = new HashMap<>();
    private final int[] stack;

    /** A row for each state; a cell holds the next state's row. Row 0 is unused and the next one starts a line. */
    private int[] table = new int[0];

    private int cells;

    /** @param checkDeadline called during slow work; it ends the search by throwing */
    public LineMatcher(LinePattern pattern, Runnable checkDeadline) {
        this.program = pattern.program;
        this.alphabet = pattern.alphabet;
        this.width = alphabet.size();
        this.checkDeadline = checkDeadline;
        this.stack = new int[3 * program.numInst() + 1];
        this.seesLineStart = IntStream.range(0, program.numInst())
                .mapToObj(program::getInst)
                .anyMatch(inst -> inst.op == Inst.EMPTY_WIDTH
                        && (inst.arg & (Utils.EMPTY_BEGIN_LINE | Utils.EMPTY_BEGIN_TEXT)) != 0);
        forget();
    }

    /** Where the first match in these whole lines ends, or -1. */
    public int find(byte[] text, int from, int to) {
        int[] ofByte = alphabet.ofByte;
        int start = width;
        int state = start;
        int at = from;
        while (at < to) {
            int[] next = table;
            if (state == start) {
                // Most text leaves the state alone, and this loop need not wait for one look-up to begin the next.
                while (at < to && next[start + ofByte[text[at] & 0xFF]] == start) {
                    at++;
                }
            }
            int following = UNKNOWN;
            while (at < to && (following = next[state + ofByte[text[at] & 0xFF]]) > start) {
                state = following;
                at++;
            }
            if (at == to) {
                break;
            }
            int length = 1;
            if (following == UNKNOWN) {
                int decoded = decode(text, at, to);
                length = decoded & 7;
                following = step(state, decoded >> 3);
            }
            if (following == MATCHED) {
                return at;
            }
            state = following;
            at += length;
        }
        boolean unended = to > from && text[to - 1] != '\n' && text[to - 1] != '\r';
        return unended && step(state, Alphabet.LINE_END) == MATCHED ? to : -1;
    }

    /** The class of the character here, times eight, plus its length. */
    private int decode(byte[] text, int at, int to) {
        int first = text[at] & 0xFF;
        if (first == '\r' && (at + 1 == to || text[at + 1] == '\n')) {
            return (Alphabet.LINE_END << 3) | Math.min(2, to - at);
        } else if (first < 0x80 && first != '\r') {
            return (alphabet.ofByte[first] << 3) | 1;
        }
        int unmatched = (Alphabet.UNMATCHED << 3) | 1;
        int length = Integer.numberOfLeadingZeros(~first << 24);
        if (length < 2 || length > 4 || at + length > to) {
            return unmatched;
        }
        int rune = first & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if ((text[at + i] & 0xC0) != 0x80) {
                return unmatched;
            }
            rune = (rune << 6) | (text[at + i] & 0x3F);
        }
        int least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
        boolean valid = rune >= least && rune <= Character.MAX_CODE_POINT && (rune < 0xD800 || rune > 0xDFFF);
        return valid ? (alphabet.of(rune) << 3) | length : unmatched;
    }

    private int step(int row, int type) {
        if (table[row + type] != UNKNOWN) {
            return table[row + type];
        }
        checkDeadline.run();
        State state = states.get(row / width - 1);
        if (cells > MOST_CELLS) {
            forget();
            row = rowOf(state);
        }
        int next = follow(state, type);
        table[row + type] = next;
        return next;
    }

    private int follow(State state, int type) {
        int rune = alphabet.example(type);
        int after = type == Alphabet.LINE_END ? -1 : alphabet.seesWords && Utils.isWordRune(rune) ? WORD : OTHER;
        int holding = Utils.emptyOpContext(state.before(), after);
        BitSet visited = new BitSet(program.numInst());
        BitSet waiting = new BitSet();
        int depth = 0;
        stack[depth++] = program.start;
        for (int pc = state.waiting().nextSetBit(0);
                pc >= 0;
                pc = state.waiting().nextSetBit(pc + 1)) {
            stack[depth++] = pc;
        }
        while (depth > 0) {
            int pc = stack[--depth];
            if (visited.get(pc)) {
                continue;
            }
            visited.set(pc);
            Inst inst = program.getInst(pc);
            switch (inst.op) {
                case Inst.MATCH -> {
                    return MATCHED;
                }
                case Inst.ALT, Inst.ALT_MATCH -> {
                    stack[depth++] = inst.out;
                    stack[depth++] = inst.arg;
                }
                case Inst.NOP, Inst.CAPTURE, Inst.EMPTY_WIDTH -> {
                    if (inst.op != Inst.EMPTY_WIDTH || (inst.arg & ~holding) == 0) {
                        stack[depth++] = inst.out;
                    }
                }
                default -> {
                    if (inst.op != Inst.FAIL && rune >= 0 && inst.matchRune(rune)) {
                        waiting.set(inst.out);
                    }
                }
            }
        }
        return type == Alphabet.LINE_END ? width : rowOf(new State(waiting, after));
    }

    private int rowOf(State state) {
        return rows.computeIfAbsent(state, _ -> {
            states.add(state);
            cells += width + CELLS_OF_A_STATE + state.waiting().size() / Integer.SIZE;
            int row = states.size() * width;
            if (row + width > table.length) {
                table = Arrays.copyOf(table, 2 * (row + width));
            }
            return row;
        });
    }

    private void forget() {
        states.clear();
        rows.clear();
        Arrays.fill(table, UNKNOWN);
        cells = 0;
        rowOf(new State(new BitSet(), seesLineStart ? LINE_START : OTHER));
    }
}
