/** Agent programs: how each is started, and what its output means. */
@NullMarked
package dev.ropewalk.runner.hosts;

import org.jspecify.annotations.NullMarked;
