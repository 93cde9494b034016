package dev.ropewalk.code.repo;

import org.eclipse.jgit.lib.FileMode;

/** What a path is. */
public enum EntryType {
    FILE,
    DIRECTORY,
    SYMLINK,
    SUBMODULE;

    public static EntryType of(int gitMode) {
        return switch (gitMode & FileMode.TYPE_MASK) {
            case FileMode.TYPE_TREE -> DIRECTORY;
            case FileMode.TYPE_SYMLINK -> SYMLINK;
            case FileMode.TYPE_GITLINK -> SUBMODULE;
            default -> FILE;
        };
    }
}
