package dev.ropewalk.testing;

import dev.ropewalk.core.Folders;
import java.nio.file.Path;

/** What scripts/package makes of the built jar, and an install of it. */
public final class Release {
    private Release() {}

    public static Path archive() {
        return Folders.entries(made()).stream()
                .filter(file -> file.toString().endsWith(".tar.gz"))
                .findFirst()
                .orElseThrow();
    }

    public static Path launcher() {
        return made().resolve("bin/ropewalk");
    }

    /** As {@link Jar#at}, on the release's own runtime. */
    public static Jar at(Path home) {
        return Jar.at(home).through(launcher().toString());
    }

    /** Copies this checkout into a new folder, less its sources and what was built. */
    public static void copyCheckout(Path copy) {
        Jar.at(Path.of("").toAbsolutePath())
                .through("sh", "-ec")
                .run(
                        "mkdir -p \"$0/src/main\"; cp -R ropewalk pom.xml LICENSE *.md scripts deploy docs examples \"$0\"",
                        copy.toString())
                .ok();
    }

    private static synchronized Path made() {
        return Once.folder("test-release", Release::make);
    }

    /** In a copy whose jar is newer than all else, so that no second Maven starts beside the one that runs the tests. */
    private static void make(Path folder) {
        copyCheckout(folder.resolve("checkout"));
        Jar.at(folder)
                .with("JAVA_HOME", System.getProperty("java.home"))
                .through("sh", "-ec")
                .run("""
                        mkdir checkout/target && cp "$0" checkout/target/
                        archive=$(checkout/scripts/package)
                        mv "$archive" "$archive.sha256" .
                        checkout/scripts/install ./*.tar.gz --prefix .
                        rm -r checkout
                        """, Jar.FILE.toString())
                .ok();
    }
}
