package dev.ropewalk.work;

import java.util.Map;

/** The ledger's two MCP tools. */
public final class Tools {
    public static final String QUERY_TOOL = "work_query";
    public static final String COMMAND_TOOL = "work_command";

    /** How their descriptions begin; a line for each operation follows. */
    public static final Map<String, String> INTRODUCTIONS = Map.of(
            QUERY_TOOL,
            "Read the team's task ledger. Pass op and its arguments; ?=optional.",
            COMMAND_TOOL,
            "Change the task ledger. Pass op and its arguments; ?=optional. Loop: work.take > execution.start > do the"
                    + " work > execution.report > delivery.submit_and_request_review. Follow guidance.next.");

    private Tools() {}
}
