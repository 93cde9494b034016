package dev.ropewalk.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A signed-in person's requests to the Inspector, without a browser. */
public record Person(URI base, String cookie) {
    public static Person signedIn(Api admin, String member) {
        return byLink(
                admin.base(),
                admin.call("signin.link", "member", member).path("url").asString());
    }

    public static Person byLink(URI base, String link) {
        return from(base, new Person(base, "").postRaw(link));
    }

    public static Person from(URI base, HttpResponse<String> signin) {
        assertThat(signin.statusCode()).as(signin.body()).isEqualTo(303);
        return new Person(
                base, signin.headers().allValues("Set-Cookie").getFirst().split(";", 2)[0]);
    }

    public HttpResponse<String> get(String path) {
        return Api.send(HttpRequest.newBuilder(base.resolve(path)).header("Cookie", cookie));
    }

    /** Posts a form with the token that this person's pages carry. Fields are name, value. */
    @CanIgnoreReturnValue
    public HttpResponse<String> post(String path, String... fields) {
        Matcher token = Pattern.compile("name=\"csrf\" value=\"(\\w+)\"")
                .matcher(get("/projects").body());
        assertThat(token.find()).as("signed in").isTrue();
        return postRaw(
                path,
                Stream.concat(Stream.of("csrf", token.group(1)), Arrays.stream(fields))
                        .toArray(String[]::new));
    }

    @CanIgnoreReturnValue
    public HttpResponse<String> postRaw(String path, String... fields) {
        return Api.send(HttpRequest.newBuilder(base.resolve(path))
                .header("Cookie", cookie)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(encoded(fields))));
    }

    public static String encoded(String... pairs) {
        return IntStream.range(0, pairs.length / 2)
                .mapToObj(
                        i -> URLEncoder.encode(pairs[2 * i], UTF_8) + "=" + URLEncoder.encode(pairs[2 * i + 1], UTF_8))
                .collect(joining("&"));
    }
}
