package dev.ropewalk.runner.hosts;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A program of the user's own, whose output is its transcript. */
public record AnyCommand(String program) implements AgentHost {
    @Override
    public Invocation invocation(Errand errand) {
        return new Invocation(
                List.of(),
                Map.of(
                        "ROPEWALK_MODEL",
                        requireNonNullElse(errand.model(), ""),
                        "ROPEWALK_EFFORT",
                        requireNonNullElse(errand.effort(), "")));
    }

    @Override
    public void read(JsonNode event, Reading reading) {
        reading.say(event);
    }
}
