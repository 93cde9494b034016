package dev.ropewalk.server;

import dev.ropewalk.access.Receipts;
import dev.ropewalk.access.Steps;
import dev.ropewalk.core.Arg;
import dev.ropewalk.core.Arguments;
import dev.ropewalk.core.Caller;
import dev.ropewalk.core.Hashes;
import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Shape;
import dev.ropewalk.core.Shapes;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One run of one operation: validate, then in one transaction authorize, replay or act, and keep the receipt. */
final class Run implements Steps {
    private static final Shape.Struct REQUEST_ID = Shapes.of(RequestId.class);

    private record RequestId(@Arg(orNumber = true) @Nullable String requestId) {}

    /** Carries a receipt out of a long command whose twin committed first. */
    private static final class Replayed extends RuntimeException {
        final transient Object reply;

        Replayed(Object reply) {
            super(null, null, false, false);
            this.reply = reply;
        }
    }

    private final Store store;
    private final Registry.Entry target;
    private final Operation operation;
    private final long lane;
    private final Function<Tx, Caller> authenticate;
    private @Nullable String requestId;
    private String fingerprint = "";
    private @Nullable Caller first;
    private boolean committed;

    Run(Store store, Registry.Entry target, Caller.@Nullable Place place, Function<Tx, Caller> authenticate) {
        this.store = store;
        this.target = target;
        this.operation = target.operation();
        this.lane = place == null ? Store.HUB : place.id();
        this.authenticate = authenticate;
    }

    Object perform(JsonNode arguments) {
        Object input = bind(arguments);
        try {
            if (!target.isLong()) {
                BiFunction<Tx, Caller, Object> work = (tx, caller) -> target.invoke(tx, caller, input);
                return operation.isCommand() ? commit(work) : read(work);
            }
            if (requestId != null) {
                first = read(this::unlessDone);
            } else if (operation.isCommand()) {
                var _ = caller();
            }
            Object result = invokeLong(input);
            return requestId == null || committed ? result : commit((_, _) -> result);
        } catch (Replayed twin) {
            return twin.reply;
        }
    }

    /** A query is authorized by its first step. This covers one that answered, or refused, before taking any. */
    private Object invokeLong(Object input) {
        try {
            return target.invoke(this, input);
        } finally {
            var _ = caller();
        }
    }

    private Object bind(JsonNode arguments) {
        try {
            JsonNode own = arguments;
            if (operation.isCommand() && arguments instanceof ObjectNode all && all.has(Operation.REQUEST_ID)) {
                ObjectNode id = Json.object().set(Operation.REQUEST_ID, all.get(Operation.REQUEST_ID));
                requestId = Arguments.checked(REQUEST_ID, id)
                        .path(Operation.REQUEST_ID)
                        .asString(null);
                own = Json.object().setAll(all).without(Operation.REQUEST_ID);
            }
            Object input = operation.bind(own);
            if (requestId != null) {
                fingerprint = Hashes.sha256(operation.name() + Json.text(input));
            }
            return input;
        } catch (Problem invalid) {
            // Somebody who may not call an operation learns that, and nothing of its arguments.
            var _ = store.read(this::authorize);
            throw invalid.with("operation", operation.name()).with("arguments", operation.signature());
        }
    }

    @Override
    public Caller caller() {
        if (first == null) {
            first = store.read(this::authorize);
        }
        return first;
    }

    @Override
    public <T> T read(BiFunction<Tx, Caller, T> work) {
        return store.read(tx -> work.apply(tx, enter(tx)));
    }

    @Override
    public <T> T write(BiFunction<Tx, Caller, T> work) {
        return store.write(lane, tx -> work.apply(tx, enter(tx)));
    }

    @Override
    public <T> T commit(BiFunction<Tx, Caller, T> work) {
        committed = true;
        return write((tx, caller) -> {
            T result = work.apply(tx, unlessDone(tx, caller));
            if (requestId != null) {
                Receipts.save(tx, caller, requestId, operation.name(), fingerprint, withoutSecrets(result));
            }
            return result;
        });
    }

    private Caller authorize(Tx tx) {
        Caller caller = authenticate.apply(tx);
        if (!operation.isAllowedFor(caller)) {
            Problem lacking = Problem.lacksScope("call " + operation.name(), operation.scopes());
            throw operation.declared().forSelf()
                    ? Problem.forbidden(
                            lacking.getMessage(),
                            "A person who has signed in may do this for themselves; a key may not. Ask an admin for a sign-in link.")
                    : lacking;
        }
        return caller;
    }

    private Caller enter(Tx tx) {
        Caller caller = authorize(tx);
        if (first == null) {
            first = caller;
        }
        if (operation.isCommand()) {
            caller.subject().commands(operation.name());
        }
        target.part().before().accept(tx, caller);
        return caller;
    }

    private Caller unlessDone(Tx tx, Caller caller) {
        Receipts.Receipt receipt =
                requestId == null ? null : Receipts.find(tx, caller, requestId).orElse(null);
        if (receipt == null) {
            return caller;
        }
        if (!receipt.fingerprint().equals(fingerprint)) {
            throw Problem.conflict(
                    "idempotency_conflict",
                    "This request_id was used at " + receipt.at() + " for " + receipt.operation()
                            + " with other arguments.",
                    "Give each new command its own request_id. `command.inspect` shows the earlier result.");
        }
        throw new Replayed(receipt.replay());
    }

    private String withoutSecrets(Object result) {
        if (target.secrets().isEmpty()) {
            return Json.text(result);
        }
        return Json.text(((ObjectNode) Json.tree(result))
                .without(target.secrets())
                .put("next", "Its secrets were shown once. If they were lost, use key.replace or signin.link."));
    }
}
