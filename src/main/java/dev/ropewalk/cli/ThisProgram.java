package dev.ropewalk.cli;

import java.nio.file.Path;
import java.util.List;

/** How another process starts Ropewalk. */
public final class ThisProgram {
    private ThisProgram() {}

    /** By absolute path: the launcher, or else Java and the jar. */
    public static List<String> command() {
        String launcher = System.getProperty("ropewalk.launcher");
        return launcher != null
                ? List.of(launcher)
                : List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        Path.of(System.getProperty("java.class.path"))
                                .toAbsolutePath()
                                .toString());
    }
}
