package dev.ropewalk.evals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ropewalk.evals.compare.Comparison;
import dev.ropewalk.evals.compare.Pairs;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
    @ParameterizedTest
    @CsvSource({"20,1,1,4000", "2000,1,1,2000", "20,5,5,1000", "2000,5,5,600", "20,1,5,4000", "2000,1,5,300"})
    void aCandidateThatIsNoDifferentIsCalledBetterOrWorseAtMostOneTimeInTwenty(
            int cases, int before, int after, int rounds) {
        var random = new SplittableRandom(cases + 7L * before + after);
        int wrong = 0;
        int covered = 0;
        for (int round = 0; round < rounds; round++) {
            var pairs = new Pairs();
            for (int n = 0; n < cases; n++) {
                double chance = round % 2 == 0 ? random.nextDouble() : 0.93;
                pairs.add(new Pairs.Pair(passes(random, before, chance), before, passes(random, after, chance), after));
            }
            Comparison compared = pairs.compare(0, true);
            wrong += compared.verdict() == Comparison.Verdict.INCONCLUSIVE ? 0 : 1;
            covered +=
                    compared.interval().getFirst() <= 0 && compared.interval().getLast() >= 0 ? 1 : 0;
        }
        System.out.printf(
                "%d Cases, %d and %d trials: %.1f%% called different, %.1f%% covered%n",
                cases, before, after, 100.0 * wrong / rounds, 100.0 * covered / rounds);
        assertThat((double) wrong / rounds).isLessThanOrEqualTo(0.05);
        assertThat((double) covered / rounds).isGreaterThanOrEqualTo(0.95);
    }

    @ParameterizedTest
    @CsvSource({
        "5,0,0.0625,INCONCLUSIVE",
        "6,0,0.03125,BETTER",
        "7,5,0.774414,INCONCLUSIVE",
        "1,9,0.021484,WORSE",
        "0,0,1,INCONCLUSIVE"
    })
    void oneTrialEachGivesMcNemarsExactTest(int fixed, int broken, double p, Comparison.Verdict verdict) {
        var pairs = new Pairs();
        for (int n = 0; n < 50; n++) {
            pairs.add(new Pairs.Pair(n < fixed ? 0 : 1, 1, n >= 50 - broken ? 0 : 1, 1));
        }
        Comparison compared = pairs.compare(0, true);
        assertThat(compared.pValue()).isCloseTo(p, within(1e-6));
        assertThat(compared.verdict()).isEqualTo(verdict);
        assertThat(compared.notWorse(0.02)).isEqualTo(fixed >= broken);
    }

    @ParameterizedTest
    @CsvSource({"200,5,5", "200,1,5", "20000,1,5"})
    void aRealGainOfTwentyPointsIsFound(int cases, int before, int after) {
        var random = new SplittableRandom(3);
        var pairs = new Pairs();
        for (int n = 0; n < cases; n++) {
            pairs.add(new Pairs.Pair(passes(random, before, 0.5), before, passes(random, after, 0.7), after));
        }
        assertThat(pairs.compare(0, true).verdict()).isEqualTo(Comparison.Verdict.BETTER);
    }

    private static int passes(SplittableRandom random, int trials, double chance) {
        return (int) random.doubles(trials).filter(draw -> draw < chance).count();
    }
}
