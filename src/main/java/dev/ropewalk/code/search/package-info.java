@NullMarked
package dev.ropewalk.code.search;

import org.jspecify.annotations.NullMarked;
