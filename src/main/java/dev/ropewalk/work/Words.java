package dev.ropewalk.work;

import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.store.Tx;
import dev.ropewalk.store.WordIndex;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Cuts text in any script into the words that search compares. Punctuation only ever separates them. */
public final class Words {
    public static final WordIndex INDEX = new WordIndex("task_words");
    private static final int LONGEST = 40;
    private static final String UNSPACED =
            "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}ー";
    private static final Pattern RUN =
            Pattern.compile("([" + UNSPACED + "]+)|[\\p{L}\\p{N}\\p{M}&&[^" + UNSPACED + "]]+");
    private static final Pattern ASCII_RUN = Pattern.compile("[a-z0-9]+");
    private static final Pattern ACCENT = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");

    private Words() {}

    public static void index(Tx tx, long task, Contract contract, List<String> labels) {
        Set<String> words = new HashSet<>();
        Stream.of(
                        List.of(contract.title(), requireNonNullElse(contract.description(), "")),
                        contract.acceptance(),
                        contract.specs().values(),
                        labels)
                .flatMap(Collection::stream)
                .forEach(text -> cut(text, true, words));
        INDEX.put(tx, task, words);
    }

    public static List<String> ofQuery(String query) {
        Set<String> words = new LinkedHashSet<>();
        cut(query, false, words);
        return List.copyOf(words);
    }

    private static void cut(String text, boolean indexing, Set<String> words) {
        boolean ascii = text.chars().allMatch(letter -> letter < 128);
        Matcher run = ascii ? ASCII_RUN.matcher(text.toLowerCase(Locale.ROOT)) : RUN.matcher(folded(text));
        while (run.find()) {
            if (ascii || run.group(1) == null) {
                words.add(
                        ascii
                                ? run.group().substring(0, Math.min(LONGEST, run.end() - run.start()))
                                : shortened(run.group()));
                continue;
            }
            // These scripts do not mark where a word ends, so a word is sought as its pairs of characters.
            int[] letters = run.group().codePoints().toArray();
            for (int i = 0; i < letters.length; i++) {
                if (indexing || letters.length == 1) {
                    words.add(new String(letters, i, 1));
                }
                if (i + 1 < letters.length) {
                    words.add(new String(letters, i, 2));
                }
            }
        }
    }

    private static String shortened(String word) {
        return word.substring(0, word.offsetByCodePoints(0, Math.min(LONGEST, word.codePointCount(0, word.length()))));
    }

    /** Without case, accents or differences of width. */
    private static String folded(String text) {
        String plain =
                ACCENT.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
        return Normalizer.normalize(plain.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
    }
}
