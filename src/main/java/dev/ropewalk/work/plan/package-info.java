/** Creating, editing and closing tasks, and the project's settings. */
@NullMarked
package dev.ropewalk.work.plan;

import org.jspecify.annotations.NullMarked;
