@NullMarked
package dev.ropewalk.code;

import org.jspecify.annotations.NullMarked;
