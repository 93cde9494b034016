@NullMarked
package dev.ropewalk.sandbox;

import org.jspecify.annotations.NullMarked;
