package dev.ropewalk.access;

/** Texts that a person pastes into an agent. */
public final class Instructions {
    private Instructions() {}

    /** How to work in a project. It holds no secret. */
    public static String work(String project) {
        return "Use the Ropewalk project `" + project + "` as the only task list. Call work_query with op work.next:"
                + " resume your own session if there is one, or else take a task with work.take. Read its contract and"
                + " last checkpoint before you edit. Checkpoint as you go, test your change, then deliver it and ask for"
                + " review.";
    }

    static String connect(Addresses addresses, String project, String key) {
        return "Add a remote MCP server named ropewalk (Streamable HTTP) at " + addresses.mcp(project)
                + " with the header `Authorization: Bearer " + key
                + "`. Keep that key in your client's secret settings,"
                + " never in a URL or a repository.\n\n" + work(project);
    }
}
