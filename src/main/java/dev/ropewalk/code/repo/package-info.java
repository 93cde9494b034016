@NullMarked
package dev.ropewalk.code.repo;

import org.jspecify.annotations.NullMarked;
