@NullMarked
package dev.ropewalk.code.read;

import org.jspecify.annotations.NullMarked;
