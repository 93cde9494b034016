package dev.ropewalk;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes/dev/ropewalk");

    /** What each package may use, beside itself. */
    private static final Map<String, Set<String>> ARROWS = Map.ofEntries(
            Map.entry("core", Set.of()),
            Map.entry("store", Set.of("core")),
            Map.entry("sandbox", Set.of("core")),
            Map.entry("access", Set.of("core", "store")),
            Map.entry("work", Set.of("core", "store", "access")),
            Map.entry("code", Set.of("core", "store", "sandbox", "access")),
            Map.entry("evals", Set.of("core", "store", "sandbox", "access")),
            Map.entry("teams", Set.of("core", "store", "access", "work")),
            Map.entry("inspector", Set.of("core")),
            Map.entry(
                    "server",
                    Set.of("core", "store", "sandbox", "access", "work", "code", "evals", "teams", "inspector")),
            Map.entry("client", Set.of("core")),
            Map.entry("runner", Set.of("core", "client", "sandbox")),
            Map.entry("cli", Set.of("core", "client", "runner")));

    private static final Set<String> SURFACES = Set.of("inspector", "client", "runner", "cli");
    private static final Set<String> PARTS = Set.of("access", "work", "code", "evals", "teams");

    @Test
    void packagesUseOnlyWhatLiesBelowThemAndSurfacesOnlyThePartsRecords() {
        List<String> breaches = new ArrayList<>();
        for (JavaClass from : CLASSES) {
            String own = partOf(from);
            assertThat(ARROWS).containsKey(own);
            from.getDirectDependenciesFromSelf().forEach(dependency -> {
                JavaClass to = dependency.getTargetClass().getBaseComponentType();
                String used = partOf(to);
                boolean isData = SURFACES.contains(own) && PARTS.contains(used) && (to.isRecord() || to.isEnum());
                boolean startsTheHub = used.equals("server")
                        && own.equals("cli")
                        && from.getName().matches(".*\\.(Serve|Demo|Recover|Backup)Command.*");
                if (!used.isEmpty()
                        && !used.equals(own)
                        && !ARROWS.get(own).contains(used)
                        && !isData
                        && !startsTheHub) {
                    breaches.add(from.getName() + " -> " + to.getName());
                }
            });
        }
        assertThat(CLASSES).hasSizeGreaterThan(100);
        assertThat(new TreeSet<>(breaches)).isEmpty();
    }

    @Test
    void onlyTheStoreKnowsWhichDatabaseRuns() {
        assertThat(CLASSES.stream()
                        .filter(from -> !partOf(from).equals("store"))
                        .flatMap(from -> from.getDirectDependenciesFromSelf().stream())
                        .filter(dependency ->
                                dependency.getTargetClass().getName().matches("org\\.(sqlite|postgresql)\\..*")))
                .isEmpty();
    }

    @Test
    void noStaticFieldCanBeAssigned() {
        assertThat(CLASSES.stream()
                        .flatMap(type -> type.getFields().stream())
                        .filter(field -> field.getModifiers().contains(JavaModifier.STATIC))
                        .filter(field -> !field.getModifiers().contains(JavaModifier.FINAL)))
                .isEmpty();
    }

    private static String partOf(JavaClass type) {
        Matcher part = Pattern.compile("dev\\.ropewalk\\.(\\w+)\\..*").matcher(type.getName());
        return part.matches() ? part.group(1) : "";
    }
}
