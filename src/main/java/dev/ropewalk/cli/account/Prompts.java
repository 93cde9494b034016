package dev.ropewalk.cli.account;

import dev.ropewalk.cli.Terminal;
import dev.ropewalk.client.Failures;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Predicate;

/** What the person types during a login. One thread reads it all, since a read from a terminal cannot be called off. */
final class Prompts {
    private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

    /** Starts reading. A line that {@code pasted} takes for itself is not an answer to a question. */
    void listen(Predicate<String> pasted) {
        Thread.ofPlatform().daemon().start(() -> {
            for (String line = IO.readln(); line != null; line = IO.readln()) {
                if (!pasted.test(line)) {
                    answers.add(line.strip());
                }
            }
            answers.add("");
        });
    }

    /** The choice that was given, or the only one, or the one that the person types. */
    String choose(String what, Optional<String> given, List<String> choices) {
        String chosen = given.orElseGet(() -> choices.size() == 1 ? choices.getFirst() : ask(what, choices));
        if (!choices.contains(chosen)) {
            throw Failures.misconfigured(
                    "The " + what + " must be one of " + String.join(", ", choices) + ".",
                    "Name it with --" + what + ".");
        }
        return chosen;
    }

    private String ask(String what, List<String> choices) {
        Terminal.note("Which " + what + ": " + String.join(", ", choices) + "?");
        try {
            return answers.take();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return "";
        }
    }
}
