package dev.ropewalk.cli.evals;

import dev.ropewalk.cli.ExitCode;
import dev.ropewalk.client.HubClient;
import tools.jackson.databind.JsonNode;

/** A command that only reads local files, and so needs neither a hub nor a credential. */
abstract class LocalCommand extends EvalCommand {
    abstract JsonNode result();

    @Override
    public Integer call() {
        show(result());
        return ExitCode.DONE;
    }

    @Override
    protected void run(HubClient hub) {
        show(result());
    }
}
