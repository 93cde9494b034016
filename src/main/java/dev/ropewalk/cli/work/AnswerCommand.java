package dev.ropewalk.cli.work;

import dev.ropewalk.cli.ClientCommand;
import dev.ropewalk.cli.Table;
import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.HubClient;
import dev.ropewalk.core.Problem;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "answer",
        description = "Answer a task's oldest open question, which also releases one that was imported on hold.",
        footer = "  ropewalk task answer T-12 'Use the second design'")
final class AnswerCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "TASK", description = "`ropewalk task show` prints its questions.")
    String task = "";

    @Parameters(index = "1", paramLabel = "ANSWER", description = "What its agent is to know.")
    String answer = "";

    @Override
    protected void run(HubClient hub) {
        JsonNode oldest = hub.call("work.observe", arguments("task", task)).at("/waits/0");
        if (oldest.isMissingNode()) {
            throw Problem.invalid(task + " has no open question.", "`task.comment` adds a remark to it.");
        }
        show(
                hub.call("wait.resolve", arguments("wait_id", oldest.path("wait_id"), "answer", answer)),
                _ -> Terminal.print("Answered: " + Table.cell(oldest.path("question"))));
    }
}
