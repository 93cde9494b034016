/** People's commands for members, keys and projects. */
@NullMarked
package dev.ropewalk.cli.admin;

import org.jspecify.annotations.NullMarked;
