package dev.ropewalk.access.oauth;

import dev.ropewalk.access.Addresses;
import dev.ropewalk.access.Callers;
import dev.ropewalk.access.Projects;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The addresses to which a token can be bound. */
public record Resources(Addresses addresses) {
    private static final Pattern MCP = Pattern.compile("(?:/v1/projects/(" + Projects.KEY + "))?/mcp");

    public static boolean isMcp(String path) {
        return MCP.matcher(path).matches();
    }

    /** The only project that a token for the audience can reach, if the audience names one. */
    static @Nullable String projectOf(@Nullable String audience) {
        Matcher path = MCP.matcher(String.valueOf(audience));
        return path.matches() ? path.group(1) : null;
    }

    /** What to store with a client's token for that resource: nothing for the command line's, which works everywhere. */
    @Nullable
    String audience(Client client, @Nullable String resource) {
        String path = resource == null ? "" : pathOf(resource);
        if (client.isCommandLine() && (path.isEmpty() || path.equals("/v1"))) {
            return null;
        }
        if (client.isCommandLine() || !(path.isEmpty() || isMcp(path))) {
            throw foreign();
        }
        return path.isEmpty() ? Callers.ANY_MCP_ADDRESS : path;
    }

    private String pathOf(String resource) {
        try {
            URI uri = new URI(resource);
            if (uri.getHost() == null || !addresses.isOwn(uri)) {
                throw foreign();
            }
            return uri.getRawPath().replaceFirst("/$", "");
        } catch (URISyntaxException e) {
            throw foreign();
        }
    }

    private OAuthError foreign() {
        return new OAuthError(
                "invalid_target",
                "The resource must be an MCP address of this hub, such as " + addresses.base() + "/mcp.");
    }
}
