/** Who may do what: organizations, projects, members, credentials, receipts and access records. */
@NullMarked
package dev.ropewalk.access;

import org.jspecify.annotations.NullMarked;
