package dev.ropewalk.inspector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Shape;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Runs any operation from a form that is posted to {@code …/do/OPERATION}. */
final class Commands {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(/[\\w/]+)}");

    private final Map<String, Operation> operations;

    Commands(List<Operation> operations) {
        this.operations = operations.stream().collect(Collectors.toMap(Operation::name, operation -> operation));
    }

    void route(Pages pages) {
        pages.post("/do/{operation}", this::run);
        pages.postOutside("/do/{operation}", this::run);
    }

    /**
     * Secrets in the result are shown, once. Otherwise the browser goes to the form's {@code then}, in which {@code
     * {/task/id}} stands for that part of the result, or else redraws the page that it is on.
     */
    private void run(Visit visit) {
        Operation operation = operations.get(visit.path("operation"));
        if (operation == null) {
            throw Problem.notFound("operation", visit.path("operation"), "Load the page again.");
        }
        JsonNode result = Json.tree(visit.call(operation.name(), Forms.arguments(operation, visit.ctx.formParamMap())));
        String then = PLACEHOLDER
                .matcher(visit.form("then"))
                .replaceAll(part -> URLEncoder.encode(result.at(part.group(1)).asString(""), UTF_8));
        if (operation.output().fields().values().stream().anyMatch(Shape.Field::secret)) {
            visit.ctx.header("HX-Retarget", "#shown-once");
            visit.showResult("Shown once", "access/secrets", result);
        } else if (!then.isEmpty()) {
            visit.redirect(SigninPages.local(then));
        } else if (!visit.isPartial()) {
            visit.redirect(SigninPages.local(
                    requireNonNullElse(visit.ctx.header("Referer"), "").replaceFirst("^https?://[^/]+", "")));
        }
    }
}
