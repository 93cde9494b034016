@NullMarked
package dev.ropewalk.code.index;

import org.jspecify.annotations.NullMarked;
