package dev.ropewalk.testing;

import java.nio.file.Path;
import java.util.List;

/** The launcher's start-up caches for the built jar, which the tests start hundreds of times. */
final class StartupCaches {
    private static final Path FOLDER = Once.folder(
            "test-caches",
            folder -> Jar.at(folder)
                    .with("JAVA_HOME", System.getProperty("java.home"))
                    .through("sh", "-ec")
                    .run(
                            "root=$0; . \"$root/scripts/build\"; builds=$PWD; ln -s \"$1\" .; train \"$jdk\" \"$PWD\"",
                            Path.of("").toAbsolutePath().toString(),
                            Jar.FILE.toString())
                    .ok());

    private StartupCaches() {}

    static List<String> options(List<String> arguments) {
        String cache = arguments.indexOf("serve") == 0 ? "hub.aot" : "client.aot";
        return List.of("-Xlog:aot*=off,cds*=off", "-XX:AOTCache=" + FOLDER.resolve(cache));
    }
}
