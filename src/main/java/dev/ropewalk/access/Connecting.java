package dev.ropewalk.access;

import static dev.ropewalk.core.Op.Kind.QUERY;

import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Nothing;
import dev.ropewalk.core.Op;
import dev.ropewalk.store.Tx;

/** What an agent needs in order to join a project, but for its credential. */
public final class Connecting {
    public record Info(
            String mcpUrl,

            @Arg("The address at which tools take `project`.")
            String sharedMcpUrl,

            String apiBase,
            String instruction) {}

    private final Addresses addresses;

    public Connecting(Addresses addresses) {
        this.addresses = addresses;
    }

    @Op(
            name = "connection.info",
            kind = QUERY,
            scope = {},
            doc =
                    "The project's addresses, and the instruction to give an agent. It holds no secret and creates nothing.")
    public Info info(Tx tx, Caller caller, Nothing request) {
        return new Info(
                addresses.mcp(caller.projectKey()),
                addresses.base() + "/mcp",
                addresses.api(),
                Instructions.work(caller.projectKey()));
    }
}
