@NullMarked
package dev.ropewalk.code.intake;

import org.jspecify.annotations.NullMarked;
