/** The repository's pages: files, search, diffs, handlers and logs. */
@NullMarked
package dev.ropewalk.inspector.code;

import org.jspecify.annotations.NullMarked;
