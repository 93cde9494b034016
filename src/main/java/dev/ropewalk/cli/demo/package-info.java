/** {@code ropewalk demo}: a throwaway hub, and scripts that use it as agents would. */
@NullMarked
package dev.ropewalk.cli.demo;

import org.jspecify.annotations.NullMarked;
