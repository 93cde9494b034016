import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.regex.Pattern;

/** The owner, signed in to a hub's Inspector, who finds every kind of page by following links. */
final class Crawler {
    private static final Pattern LINK = Pattern.compile("href=\"(/(?:p/main|docs|projects)[^\"#]*)");

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI hub;
    private final String cookie;

    Crawler(ServedHub served) throws Exception {
        hub = served.url;
        String link =
                served.line().rest(null, "signin.link", Map.of()).path("url").asString();
        HttpRequest press = HttpRequest.newBuilder(URI.create(link))
                .POST(HttpRequest.BodyPublishers.noBody())
                .build();
        cookie = http.send(press, HttpResponse.BodyHandlers.discarding())
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .split(";")[0];
    }

    /** One address for each kind of page, beside those given, which only a form leads to. An export is no page. */
    Map<String, String> pages(List<String> given) throws Exception {
        Map<String, String> found = new LinkedHashMap<>();
        given.forEach(path -> found.put(path.replaceAll("[a-z]+_\\w{12,}", "*"), path));
        Queue<String> unread = new ArrayDeque<>(given);
        while (!unread.isEmpty()) {
            LINK.matcher(get(unread.remove())).results().forEach(link -> {
                String path = link.group(1).replace("&amp;", "&");
                if (!path.contains(".csv")
                        && !found.containsValue(path)
                        && found.putIfAbsent(kind(path), path) == null) {
                    unread.add(path);
                }
            });
        }
        return found;
    }

    private static String kind(String path) {
        return path.replaceAll("=[^&]*", "").replaceAll("/docs/.*", "/docs/*").replaceAll("/[^/?]*[\\d_][^/?]*", "/*");
    }

    String get(String path) throws Exception {
        HttpResponse<String> page = http.send(
                HttpRequest.newBuilder(hub.resolve(path))
                        .header("Cookie", cookie)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        Figures.check(page.statusCode() < 400, path + " answered " + page.statusCode());
        return page.body();
    }
}
