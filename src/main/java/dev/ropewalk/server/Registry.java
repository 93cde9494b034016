package dev.ropewalk.server;

import static java.util.Objects.requireNonNull;

import dev.ropewalk.access.Part;
import dev.ropewalk.core.Op;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Shape;
import dev.ropewalk.core.Shapes;
import dev.ropewalk.core.Texts;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Every operation, found by its {@link Op} mark. */
public final class Registry {
    /** An operation and the method that carries it out. */
    record Entry(Operation operation, Part part, Object holder, Method method, Set<String> secrets) {
        boolean isLong() {
            return method.getParameterCount() == 2;
        }

        Object invoke(Object... arguments) {
            try {
                return requireNonNull(method.invoke(holder, arguments));
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof RuntimeException failure
                        ? failure
                        : new IllegalStateException(e.getCause());
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(method + " is in a class that is not public", e);
            }
        }
    }

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Map<String, String> groups = new HashMap<>();

    Registry(List<Part> parts) {
        for (Part part : parts) {
            groups.putAll(part.groups());
            for (Object holder : part.holders()) {
                Arrays.stream(holder.getClass().getMethods())
                        .filter(method -> method.isAnnotationPresent(Op.class))
                        .map(method -> entry(part, holder, method))
                        .sorted(Comparator.comparing(entry -> entry.operation().name()))
                        .forEach(this::add);
            }
        }
    }

    private static Entry entry(Part part, Object holder, Method method) {
        Class<?> input = method.getParameterTypes()[method.getParameterCount() - 1];
        var operation = new Operation(
                requireNonNull(method.getAnnotation(Op.class)),
                part.toolset(),
                input,
                Shapes.of(input),
                method.getReturnType());
        Set<String> secrets = !operation.isCommand()
                ? Set.of()
                : operation.output().fields().values().stream()
                        .filter(Shape.Field::secret)
                        .map(Shape.Field::name)
                        .collect(Collectors.toSet());
        return new Entry(operation, part, holder, method, secrets);
    }

    private void add(Entry entry) {
        if (entries.put(entry.operation().name(), entry) != null) {
            throw new IllegalStateException(
                    "two operations are named " + entry.operation().name());
        }
    }

    /** In a fixed order: by part, by class, then by name. */
    public List<Operation> operations() {
        return entries.values().stream().map(Entry::operation).toList();
    }

    /** How a tool that takes an {@code op} begins its description; nothing for any other tool. */
    Optional<String> group(String tool) {
        return Optional.ofNullable(groups.get(tool));
    }

    Optional<Entry> find(String name) {
        return Optional.ofNullable(entries.get(name));
    }

    Problem unknown(String name) {
        String nearest = Texts.nearest(name, entries.keySet()).orElseThrow();
        return Problem.notFound("operation", name, "The nearest is `" + nearest + "`; /v1/openapi.json has them all.");
    }
}
