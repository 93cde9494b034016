package dev.ropewalk.core;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the {@link Shape} of a record from its components. No input is left without a limit. */
public final class Shapes {
    private static final int DEFAULT_TEXT = 200;
    private static final int DEFAULT_OPAQUE_BYTES = 2_000;
    private static final Pattern CAPITAL = Pattern.compile("[A-Z]");
    private static final Arg DEFAULTS = Undeclared.class.getRecordComponents()[0].getAnnotation(Arg.class);

    private record Undeclared(@Arg int component) {}

    private Shapes() {}

    public static Shape.Struct of(Class<?> record) {
        Map<String, Shape.Field> fields = new LinkedHashMap<>();
        for (RecordComponent component : record.getRecordComponents()) {
            if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
                fields.putAll(of(component.getType()).fields());
                continue;
            }
            Arg arg = component.isAnnotationPresent(Arg.class) ? component.getAnnotation(Arg.class) : DEFAULTS;
            String name = nameOf(component);
            boolean required = !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
            Shape shape = of(component.getGenericType(), arg);
            fields.put(name, new Shape.Field(name, shape, required, arg.value(), arg.hint(), arg.secret()));
        }
        return new Shape.Struct(fields);
    }

    private static String nameOf(RecordComponent component) {
        JsonProperty fixed = component.getAccessor().getAnnotation(JsonProperty.class);
        return fixed != null
                ? fixed.value()
                : CAPITAL.matcher(component.getName()).replaceAll("_$0").toLowerCase(Locale.ROOT);
    }

    private static Shape of(Type type, Arg arg) {
        if (type instanceof ParameterizedType generic && generic.getRawType() instanceof Class<?> raw) {
            Type[] parameters = generic.getActualTypeArguments();
            return Collection.class.isAssignableFrom(raw)
                    ? new Shape.ListOf(of(parameters[0], arg), arg.items())
                    : new Shape.MapOf(of(parameters[1], arg), arg.items());
        }
        Class<?> plain = (Class<?>) type;
        if (plain == String.class) {
            Pattern pattern = arg.pattern().isEmpty() ? null : Pattern.compile(arg.pattern());
            return new Shape.Text((int) max(arg, DEFAULT_TEXT), pattern, arg.value(), arg.orNumber(), arg.mayBeEmpty());
        } else if (plain == int.class || plain == Integer.class) {
            return new Shape.Whole(arg.min(), max(arg, Integer.MAX_VALUE));
        } else if (plain == long.class || plain == Long.class) {
            return new Shape.Whole(arg.min(), max(arg, Long.MAX_VALUE));
        } else if (plain == double.class || plain == Double.class) {
            return new Shape.Decimal();
        } else if (plain == boolean.class || plain == Boolean.class) {
            return new Shape.Flag();
        } else if (plain == Instant.class) {
            return new Shape.Time();
        } else if (plain == byte[].class) {
            return new Shape.Binary();
        } else if (JsonNode.class.isAssignableFrom(plain)) {
            return new Shape.Opaque(plain == ObjectNode.class, (int) max(arg, DEFAULT_OPAQUE_BYTES));
        } else if (plain.isEnum()) {
            return choice(plain);
        } else if (plain.isRecord()) {
            return of(plain);
        }
        throw new IllegalArgumentException(type + " has no JSON shape");
    }

    private static long max(Arg arg, long otherwise) {
        return arg.max() == 0 ? otherwise : arg.max();
    }

    private static Shape choice(Class<?> type) {
        List<String> words = new ArrayList<>();
        Map<String, String> spellings = new HashMap<>();
        for (Object constant : type.getEnumConstants()) {
            String word = Json.tree(constant).asString();
            words.add(word);
            spellings.put(word, word);
            for (Field field : type.getFields()) {
                JsonAlias aliases = field.getAnnotation(JsonAlias.class);
                if (aliases != null && field.getName().equals(((Enum<?>) constant).name())) {
                    List.of(aliases.value()).forEach(alias -> spellings.put(alias, word));
                }
            }
        }
        return new Shape.Choice(words, spellings);
    }
}
