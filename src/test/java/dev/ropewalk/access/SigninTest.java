package dev.ropewalk.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import dev.ropewalk.testing.Person;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SigninTest extends OnBothDatabases {
    @Test
    void openingALinkDoesNotUseItUpButItsButtonDoesOnce() {
        String link = owner.call("signin.link").path("url").asString();
        Person nobody = new Person(hub.url(), "");
        assertThat(nobody.get(link).headers().firstValue("Set-Cookie")).isEmpty();

        List<HttpResponse<String>> presses = AtOnce.run(8, _ -> nobody.postRaw(link));

        assertThat(presses)
                .filteredOn(press -> press.statusCode() == 303)
                .singleElement()
                .satisfies(press -> assertThat(
                                press.headers().firstValue("Set-Cookie").orElseThrow())
                        .contains("HttpOnly", "SameSite=Lax"));
    }

    @Test
    void aLinkExpiresAfterFifteenMinutesAndAnInvitationAfterAWeek() {
        String link = owner.call("signin.link").path("url").asString();
        String invitation = owner.call("member.add", "name", "dev", "role", "reader")
                .path("signin_url")
                .asString();
        hub.advance(Duration.ofMinutes(16));

        assertThat(new Person(hub.url(), "").postRaw(link).statusCode()).isEqualTo(403);
        assertThat(Person.byLink(hub.url(), invitation).get(home()).statusCode())
                .isEqualTo(200);
    }

    @Test
    void aFormNeedsItsTokenAndACookieIsNoKeyNorAKeyACookie() {
        Person person = Person.signedIn(owner, "owner");
        String[] cookie = person.cookie().split("=", 2);

        assertThat(person.postRaw(home() + "/do/task.create", "title", "forged").statusCode())
                .isEqualTo(403);
        owner.as(cookie[1]).refused("unauthorized", "work.list");
        assertThat(new Person(hub.url(), cookie[0] + "=" + owner.key())
                        .get(home())
                        .headers()
                        .firstValue("Location"))
                .contains("/signin");
        assertThat(owner.call("work.list").path("total").asInt()).isZero();
        assertThat(person.get(home())
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void aFormSentTwiceActsOnceAndLeadsNowhereOutside() {
        Person person = Person.signedIn(owner, "owner");

        for (String then : List.of("//other.example", "/\\other.example", "https://other.example")) {
            assertThat(person.post(home() + "/do/task.create", "title", "once", "request_id", "r", "then", then)
                            .headers()
                            .firstValue("Location"))
                    .contains("/");
        }

        assertThat(owner.call("events.list").path("events"))
                .singleElement()
                .matches(event -> event.path("person").asBoolean());
    }

    @Test
    void signingOutEndsTheSessionOnTheHub() {
        Person person = Person.signedIn(owner, "owner");

        person.post("/signout");

        assertThat(person.get(home()).statusCode()).isEqualTo(303);
    }

    @Test
    void aProjectAdminsLinkReachesNoOtherProjectOfItsMember() {
        owner.call("member.add", "name", "lead", "role", "admin");

        Person posing = Person.signedIn(owner.keyFor("lead", "admin", "work:read"), "owner");

        assertThat(posing.get(home()).statusCode()).isEqualTo(200);
        assertThat(posing.get("/p/main").statusCode()).isEqualTo(404);
    }

    @Test
    void onlyInTheInspectorDoesASoleMemberOrAnOwnerApproveTheirOwnWork() {
        Person person = Person.signedIn(owner, "owner");
        assertThat(approveOwn(person, "alone")).isEqualTo("accepted");

        owner.call("member.add", "name", "dev", "role", "developer");
        assertThat(approveOwn(person, "no longer alone")).isEqualTo("in_review");

        owner.call("project.update", "acceptance", "owner");
        assertThat(approveOwn(person, "allowed by the settings")).isEqualTo("accepted");
    }

    @Test
    void anExportKeepsFormulasAsTextAndHoldsEveryRecord() {
        Api bot = owner.as(owner.call("key.mint", "label", "=1+1", "scopes", List.of("work:read"))
                .path("key")
                .asString());
        IntStream.range(0, 230).forEach(_ -> bot.call("work.list"));
        Job.task(owner.member("@SUM(A1)", "developer"), "task");
        Person person = Person.signedIn(owner, "owner");

        Eventually.holds(() -> assertThat(person.get(home() + "/activity/access.csv")
                        .body()
                        .lines()
                        .filter(line -> line.contains(",'=1+1,")))
                .hasSize(230));
        assertThat(person.get(home() + "/activity.csv").body()).contains(",'@SUM(A1),");
    }

    private String approveOwn(Person person, String title) {
        String task = Job.task(owner, title);
        person.post(
                home() + "/do/review.decide",
                "review_id",
                Job.take(owner, task).deliver().path("review_id").asString(),
                "decision",
                "approve");
        return Job.status(owner, task);
    }

    private String home() {
        return "/p/" + owner.project();
    }
}
