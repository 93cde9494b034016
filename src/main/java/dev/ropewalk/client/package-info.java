/** Calls a hub over HTTP, as any client would, and keeps the credentials for doing so. */
@NullMarked
package dev.ropewalk.client;

import org.jspecify.annotations.NullMarked;
