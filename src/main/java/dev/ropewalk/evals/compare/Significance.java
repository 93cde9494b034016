package dev.ropewalk.evals.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.HypergeometricDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** The two-sided p-value of "the target is no different", given how many Cases had each pair of counts. */
final class Significance {
    private static final int DRAWS = 20_000;
    /** Up to this many Cases times trials, the exact distribution is quick; beyond, the normal one is as good. */
    private static final int EXACT = 5_000;

    private Significance() {}

    static double of(Map<Pairs.Pair, Integer> counts) {
        boolean balanced = counts.keySet().stream().allMatch(pair -> pair.baselineTrials() == pair.targetTrials());
        return Math.min(1, balanced ? signFlip(counts) : reshuffle(counts));
    }

    /** With changes of one size, as with one trial, this is McNemar's exact test. */
    private static double signFlip(Map<Pairs.Pair, Integer> counts) {
        Map<Double, Integer> sizes = new TreeMap<>();
        double observed = 0;
        int down = 0;
        for (Map.Entry<Pairs.Pair, Integer> each : counts.entrySet()) {
            double difference = each.getKey().difference();
            if (difference != 0) {
                sizes.merge(Math.abs(difference), each.getValue(), Integer::sum);
                observed += difference * each.getValue();
                down += difference < 0 ? each.getValue() : 0;
            }
        }
        int changed = sizes.values().stream().mapToInt(Integer::intValue).sum();
        if (sizes.size() <= 1) {
            return changed == 0
                    ? 1
                    : 2 * BinomialDistribution.of(changed, 0.5).cumulativeProbability(Math.min(down, changed - down));
        }
        double[] size = sizes.keySet().stream().mapToDouble(Double::doubleValue).toArray();
        int[] cases = sizes.values().stream().mapToInt(Integer::intValue).toArray();
        // Seeded, so that a comparison always gives the same verdict.
        var random = new SplittableRandom(1);
        int asExtreme = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            double sum = 0;
            for (int i = 0; i < size.length; i++) {
                sum += size[i] * (2 * heads(random, cases[i]) - cases[i]);
            }
            asExtreme += Math.abs(sum) >= Math.abs(observed) - 1e-9 ? 1 : 0;
        }
        return (asExtreme + 1.0) / (DRAWS + 1);
    }

    private static int heads(SplittableRandom random, int coins) {
        int heads = 0;
        for (int left = coins; left > 0; left -= Long.SIZE) {
            heads += Long.bitCount(random.nextLong() >>> Math.max(0, Long.SIZE - left));
        }
        return heads;
    }

    /**
     * With more trials on one side, differences are lopsided even when nothing changed, and flipping their signs would
     * cry wolf. So each Case's passes are dealt out afresh among all its trials: the exact Mantel-Haenszel test.
     */
    private static double reshuffle(Map<Pairs.Pair, Integer> counts) {
        List<HypergeometricDistribution> deals = new ArrayList<>();
        int observed = 0;
        for (Map.Entry<Pairs.Pair, Integer> each : counts.entrySet()) {
            Pairs.Pair pair = each.getKey();
            int passes = pair.baselinePasses() + pair.targetPasses();
            int trials = pair.baselineTrials() + pair.targetTrials();
            if (passes > 0 && passes < trials) {
                var deal = HypergeometricDistribution.of(trials, passes, pair.targetTrials());
                deals.addAll(Collections.nCopies(each.getValue(), deal));
                observed += pair.targetPasses() * each.getValue();
            }
        }
        if (deals.stream()
                        .mapToInt(HypergeometricDistribution::getSupportUpperBound)
                        .sum()
                > EXACT) {
            double mean = deals.stream()
                    .mapToDouble(HypergeometricDistribution::getMean)
                    .sum();
            double variance = deals.stream()
                    .mapToDouble(HypergeometricDistribution::getVariance)
                    .sum();
            return 2
                    * NormalDistribution.of(0, Math.sqrt(variance))
                            .survivalProbability(Math.abs(observed - mean) - 0.5);
        }
        double[] chances = {1};
        for (HypergeometricDistribution deal : deals) {
            double[] next = new double[chances.length + deal.getSupportUpperBound()];
            for (int passes = deal.getSupportLowerBound(); passes <= deal.getSupportUpperBound(); passes++) {
                double chance = deal.probability(passes);
                for (int sum = 0; sum < chances.length; sum++) {
                    next[sum + passes] += chances[sum] * chance;
                }
            }
            chances = next;
        }
        return 2
                * Math.min(
                        Arrays.stream(chances, 0, observed + 1).sum(),
                        Arrays.stream(chances, observed, chances.length).sum());
    }
}
