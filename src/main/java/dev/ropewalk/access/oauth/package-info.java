/** The OAuth 2.1 authorization server, for MCP clients and the command line's login. */
@NullMarked
package dev.ropewalk.access.oauth;

import org.jspecify.annotations.NullMarked;
