package dev.ropewalk.code.handlers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.ropewalk.core.Problem;
import dev.ropewalk.core.Texts;
import dev.ropewalk.core.Version;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** CGI/1.1 (RFC 3875): a request as variables, and a response from output. */
final class Cgi {
    private static final Pattern NAME = Pattern.compile("[\\w-]+");
    private static final Pattern FIELD = Pattern.compile("([\\w!#$%&'*+.^`|~-]+):(.*)");
    private static final Pattern BLANK_LINE = Pattern.compile("\r?\n\r?\n");
    private static final Pattern STATUS = Pattern.compile("[1-5]\\d\\d\\b");
    private static final int LONGEST_HEAD = 8_000;

    /** What a handler answered. The status is absent if it named none. */
    record Response(@Nullable Integer status, Map<String, String> headers, String body) {}

    private Cgi() {}

    static Map<String, String> variables(Handlers.Invoke request, Handler handler, String queryInPath, int bodyBytes) {
        Map<String, String> variables = new TreeMap<>();
        requireNonNullElse(request.headers(), Map.<String, String>of()).forEach((name, value) -> {
            if (!NAME.matcher(name).matches()) {
                throw Problem.invalidField(
                        "headers", "cannot have the name " + Texts.quote(name), "Use letters, digits and `-`.");
            }
            variables.put("HTTP_" + name.toUpperCase(Locale.ROOT).replace('-', '_'), value);
        });
        variables.remove("HTTP_PROXY"); // Many libraries would take it for their proxy.
        variables.remove("HTTP_CONTENT_LENGTH");
        Optional.ofNullable(variables.remove("HTTP_CONTENT_TYPE"))
                .ifPresent(type -> variables.put("CONTENT_TYPE", type));
        if (request.body() != null) {
            variables.put("CONTENT_LENGTH", Integer.toString(bodyBytes));
        }
        Stream<String> pairs = requireNonNullElse(request.query(), Map.<String, String>of()).entrySet().stream()
                .map(pair -> URLEncoder.encode(pair.getKey(), UTF_8) + "=" + URLEncoder.encode(pair.getValue(), UTF_8));
        variables.put(
                "QUERY_STRING",
                Stream.concat(Stream.of(queryInPath), pairs)
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining("&")));
        variables.put(
                "REQUEST_METHOD",
                requireNonNullElse(request.method(), request.body() == null ? "GET" : "POST")
                        .toUpperCase(Locale.ROOT));
        variables.putAll(Map.of(
                "GATEWAY_INTERFACE", "CGI/1.1",
                "SERVER_PROTOCOL", "HTTP/1.1",
                "SERVER_SOFTWARE", "Ropewalk/" + Version.CURRENT,
                "SERVER_NAME", "localhost",
                "SERVER_PORT", "80",
                "REMOTE_ADDR", "127.0.0.1",
                "SCRIPT_NAME", "/" + handler.path(),
                "PATH_INFO", handler.rest()));
        return variables;
    }

    /** Output begins with a header block only if that has one of CGI's own fields; "total: 3" is just text. */
    static Response parse(String output) {
        Response plain = new Response(null, Map.of("content-type", "text/plain"), output);
        Matcher end = BLANK_LINE.matcher(output).region(0, Math.min(output.length(), LONGEST_HEAD));
        if (!end.find()) {
            return plain;
        }
        Map<String, String> headers = new TreeMap<>();
        for (String line : output.substring(0, end.start()).lines().toList()) {
            Matcher field = FIELD.matcher(line);
            if (!field.matches()) {
                return plain;
            }
            headers.merge(
                    field.group(1).toLowerCase(Locale.ROOT),
                    field.group(2).strip(),
                    (first, more) -> first + ", " + more);
        }
        Matcher status = STATUS.matcher(
                requireNonNullElse(headers.remove("status"), headers.containsKey("location") ? "302" : ""));
        Integer code = status.lookingAt() ? Integer.valueOf(status.group()) : null;
        return code == null && !headers.containsKey("content-type")
                ? plain
                : new Response(code, headers, output.substring(end.end()));
    }
}
