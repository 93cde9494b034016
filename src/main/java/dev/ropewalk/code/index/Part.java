package dev.ropewalk.code.index;

import java.util.function.Consumer;

/** What a folder is made of: other folders, and the files between them. */
sealed interface Part permits Folder, Stretch {
    void forEachStretch(Consumer<Stretch> action);
}
