/** Deliveries, their reviews and checks, and the policy that accepts them. */
@NullMarked
package dev.ropewalk.work.review;

import org.jspecify.annotations.NullMarked;
