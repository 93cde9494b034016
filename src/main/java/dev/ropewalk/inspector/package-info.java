/** The web pages. Each calls the same operations as any other client, and holds no rule of its own. */
@NullMarked
package dev.ropewalk.inspector;

import org.jspecify.annotations.NullMarked;
