package dev.ropewalk.evals.harness;

import static dev.ropewalk.core.Op.Kind.COMMAND;
import static dev.ropewalk.core.Op.Kind.QUERY;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Ids;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Scope;
import dev.ropewalk.evals.Pin;
import dev.ropewalk.evals.Settings;
import dev.ropewalk.store.Tx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The limits under which a project's harnesses run. */
public final class Profiles {
    static final String SECRET_PREFIX = "ROPEWALK_HARNESS_";
    private static final Compute STANDARD = new Compute(600, 1_024, 512, 2, 100);

    private static final Map<String, Compute> USUAL = Map.of("standard", STANDARD);

    /** What one start of a harness may use. */
    public record Compute(int seconds, int memoryMb, int diskMb, int concurrency, int batch) {}

    /** The limits of a compute profile that differ from the defaults. */
    public record Limits(
            @Arg(value = "600 unless given.", min = 1, max = 86_400) @Nullable
            Integer seconds,

            @Arg(value = "1,024 unless given.", min = 32, max = 262_144) @Nullable
            Integer memoryMb,

            @Arg(
                    value = "For its files, the runtime among them, which are held in memory; 512 unless given.",
                    min = 1,
                    max = 8_192)
            @Nullable
            Integer diskMb,

            @Arg(value = "Starts at once, in one Run; 2 unless given.", min = 1, max = 32) @Nullable
            Integer concurrency,

            @Arg(value = "Cases for each start; 100 unless given.", min = 1, max = 1_000) @Nullable
            Integer batch) {
        Compute orDefaults() {
            return new Compute(
                    requireNonNullElse(seconds, STANDARD.seconds()),
                    requireNonNullElse(memoryMb, STANDARD.memoryMb()),
                    requireNonNullElse(diskMb, STANDARD.diskMb()),
                    requireNonNullElse(concurrency, STANDARD.concurrency()),
                    requireNonNullElse(batch, STANDARD.batch()));
        }
    }

    /** What an admin sets. What is left out goes back to its default. */
    public record Chosen(
            @Arg("Whether harnesses share the hub's network; off by default.") @Nullable
            Boolean network,

            @Arg(
                    value =
                            "Names of the hub's variables that begin with `ROPEWALK_HARNESS_`. A harness gets each without that prefix.",
                    pattern = SECRET_PREFIX + "[A-Za-z_]\\w*",
                    items = 20)
            @Nullable
            List<String> secrets,

            @Arg(value = "By name; `standard` is used unless a Run names another.", items = 10) @Nullable
            Map<String, Limits> computeProfiles) {}

    /** The policy, and the token that `run.start` takes to show that it was read. */
    public record Profile(
            String profileRevision, boolean network, List<String> secrets, Map<String, Compute> computeProfiles) {
        Compute compute(String name) {
            Compute compute = computeProfiles.get(name);
            if (compute == null) {
                throw Problem.notFound(
                        "compute profile", name, "It has: " + String.join(", ", computeProfiles.keySet()) + ".");
            }
            return compute;
        }
    }

    @Op(
            name = "managed_profile",
            kind = QUERY,
            scope = Scope.EXTERNAL_AGENTS_READ,
            tool = "managed_profile",
            doc = "The limits under which the hub runs a harness, and their revision.",
            hint = "Limits for harnesses that the hub runs.")
    public Profile get(Tx tx, Caller caller, Pin pin) {
        var _ = pin.resolve(tx, caller);
        return of(tx, caller.projectId());
    }

    @Op(
            name = "managed_profile.get",
            kind = QUERY,
            scope = Scope.ADMIN,
            doc = "As `managed_profile`, for an admin, who needs no Benchmark to see it.")
    public Profile current(Tx tx, Caller caller, Nothing request) {
        return of(tx, caller.projectId());
    }

    @Op(
            name = "managed_profile.set",
            kind = COMMAND,
            scope = Scope.ADMIN,
            doc = "Replaces the limits for harnesses. Whoever may start a Run can read the secrets named here.")
    public Profile set(Tx tx, Caller caller, Chosen chosen) {
        Map<String, Compute> computes = new HashMap<>(USUAL);
        requireNonNullElse(chosen.computeProfiles(), Map.<String, Limits>of())
                .forEach((name, limits) -> computes.put(name, limits.orDefaults()));
        var profile = new Profile(
                Ids.next("rev"),
                requireNonNullElse(chosen.network(), false),
                requireNonNullElse(chosen.secrets(), List.of()),
                computes);
        Settings.put(tx, caller.projectId(), "profile", profile);
        return profile;
    }

    static Profile of(Tx tx, long project) {
        return Settings.get(tx, project, "profile", Profile.class)
                .orElse(new Profile("rev_0", false, List.of(), USUAL));
    }
}
