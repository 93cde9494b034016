package dev.ropewalk.cli.hosts;

import dev.ropewalk.core.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** JSON with comments. Our entry goes first in its object, so it brings its own comma and no other line changes. */
record JsonConfig(String servers) implements ConfigSyntax {
    private static final JsonMapper LENIENT = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();
    private static final Pattern COMMA = Pattern.compile("(?:\\s++|//[^\\n]*+|/\\*(?s:.*?)\\*/)*+,");
    private static final Pattern INDENT = Pattern.compile("\\n([ \\t]+)\"");

    /** A name and its value, by their offsets in the text. */
    private record Member(String name, int start, int value, int end) {}

    /** An object, by the offsets of its braces. */
    private record Braces(int open, int close, List<Member> members) {
        Optional<Member> member(String name) {
            return members.stream().filter(member -> member.name().equals(name)).findFirst();
        }
    }

    @Override
    public JsonNode parse(String text) {
        return text.isBlank() ? Json.object() : LENIENT.readTree(text);
    }

    @Override
    public String with(String original, ObjectNode entry, String eol) {
        String text = original.isBlank() ? original + "{" + eol + "}" + eol : original;
        Matcher indent = INDENT.matcher(text);
        String step = indent.find() ? indent.group(1) : "  ";
        Braces root = braces(text, 0);
        Member list = root.member(servers).orElse(null);
        Braces into = list == null ? root : braces(text, list.value());
        String margin = eol + step.repeat(list == null ? 1 : 2);
        var layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter(step, margin));
        String value = LENIENT.writer()
                .with(layout)
                .writeValueAsString(list == null ? Json.object().set(Host.NAME, entry) : entry);
        String member = margin + Json.text(list == null ? servers : Host.NAME) + ": " + value;
        return text.substring(0, into.open() + 1)
                + member
                + (into.members().isEmpty() ? "" : ",")
                + text.substring(into.open() + 1);
    }

    @Override
    public String without(String text) {
        Braces root = braces(text, 0);
        Member list = root.member(servers).orElseThrow();
        Braces inside = braces(text, list.value());
        Member ours = inside.member(Host.NAME).orElseThrow();
        // A list that was there as "{}" has its closing brace right after our entry; one that we made has not.
        String after = text.substring(ours.end(), inside.close());
        boolean weMadeTheList =
                text.substring(inside.open() + 1, ours.start()).isBlank() && after.matches("\\r?\\n\\s*");
        return weMadeTheList ? cut(text, root, list) : cut(text, inside, ours);
    }

    private static String cut(String text, Braces object, Member member) {
        String before = text.substring(0, member.start()).stripTrailing();
        Matcher comma = COMMA.matcher(text).region(member.end(), text.length());
        if (comma.lookingAt()) {
            return before + text.substring(member.end(), comma.end() - 1) + text.substring(comma.end());
        }
        int place = object.members().indexOf(member);
        if (place > 0
                && comma.region(object.members().get(place - 1).end(), text.length())
                        .lookingAt()) {
            before = before.substring(0, comma.end() - 1) + before.substring(comma.end());
        }
        return before + text.substring(member.end());
    }

    /** The object that begins at or after that offset. */
    private static Braces braces(String text, int from) {
        try (JsonParser parser = LENIENT.createParser(text.substring(from).toCharArray())) {
            parser.nextToken();
            int open = from + (int) parser.currentTokenLocation().getCharOffset();
            List<Member> members = new ArrayList<>();
            while (parser.nextToken() == JsonToken.PROPERTY_NAME) {
                String name = parser.currentName();
                int start = from + (int) parser.currentTokenLocation().getCharOffset();
                parser.nextToken();
                int value = from + (int) parser.currentTokenLocation().getCharOffset();
                parser.skipChildren().finishToken();
                members.add(new Member(
                        name,
                        start,
                        value,
                        from + (int) parser.currentLocation().getCharOffset()));
            }
            return new Braces(open, from + (int) parser.currentLocation().getCharOffset() - 1, members);
        }
    }
}
