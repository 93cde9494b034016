package dev.ropewalk.evals;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Scope;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Person;
import dev.ropewalk.testing.TestHub;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Two projects differ only in which of two held-out Cases expects which answer, so their totals are the same and their
 * judgments are not. Whoever cannot tell the projects apart has learnt nothing of a held-out Case.
 */
class HeldOutTest {
    private static final List<String> NEARLY_CASE_3 = List.of("3", "4", "03", "3.0", " 3", "3 ", "3%", "3:same", "-1");
    private static final List<String> RESULTS = List.of("pass", "fail", "error", "pending", "missing");

    private final TestHub hub = TestHub.shared(Db.SQLITE);

    /** A project with a whole Run that passes no held-out Case, one that passes one, and one that tries only Case 3. */
    private record World(Api owner, Bench bench, List<String> runs) {
        static World of(Api owner, String third, String fourth) {
            Bench bench = Bench.publish(owner, Bench.EQUALS, Bench.cases(2) + """

                    {'id':'3','input':'q','expected':'%1$s','tags':['%1$s'],'holdout':true}
                    {'id':'4','input':'q','expected':'%2$s','tags':['%2$s'],'holdout':true}""".formatted(third, fourth));
            return new World(
                    owner,
                    bench,
                    List.of(
                            bench.judged(4, _ -> "yes"),
                            bench.judged(4, _ -> "SECRET"),
                            bench.judged(3, _ -> "SECRET")));
        }

        String withoutNames(Object reply) {
            return reply.toString()
                    .replace(owner.project(), "PROJECT")
                    .replaceAll(
                            "\\b(run|grp|req|form)_(?!get|groups|compare)\\w{8,}|\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z",
                            "NAME");
        }
    }

    @Test
    void noRequestOfAKeyWithEveryScopeTellsTheProjectsApart() {
        List<String> one = replies(World.of(hub.newProject(), "SECRET", "HIDDEN"));
        List<String> other = replies(World.of(hub.newProject(), "HIDDEN", "SECRET"));
        assertThat(one).containsExactlyElementsOf(other);
        assertThat(String.join("", one)).contains("question 1", "runs_scored").doesNotContain("HIDDEN");
    }

    @Test
    void onlyAMaintainersPagesTellThemApart() {
        World one = World.of(hub.newProject(), "SECRET", "HIDDEN");
        World other = World.of(hub.newProject(), "HIDDEN", "SECRET");
        assertThat(pages(one, "reviewer")).containsExactlyElementsOf(pages(other, "reviewer"));
        assertThat(pages(one, "maintainer")).isNotEqualTo(pages(other, "maintainer"));
    }

    private List<String> replies(World world) {
        List<Object[]> requests = new ArrayList<>();
        Stream.of("summary", "cases", "policies", "rubrics").forEach(kind -> requests.add(new Object[] {"kind", kind}));
        requests.add(new Object[] {});
        for (String run : world.runs()) {
            requests.add(new Object[] {"run", run});
            NEARLY_CASE_3.forEach(id -> requests.add(new Object[] {"run", run, "case", id}));
            NEARLY_CASE_3.forEach(id -> requests.add(new Object[] {"run", run, "case_rubric_pair", id + ":same"}));
            RESULTS.forEach(result -> requests.add(new Object[] {"run", run, "result", result, "policy", "right"}));
            RESULTS.forEach(result -> requests.add(new Object[] {"run", run, "result", result, "case", "3"}));
            Stream.of(1, 2, 3).forEach(offset -> requests.add(new Object[] {"run", run, "offset", offset, "limit", 1}));
            for (String target : world.runs()) {
                Stream.of("changed", "fixed", "broken")
                        .forEach(which -> requests.add(new Object[] {"run", run, "target", target, "cases", which}));
            }
        }
        List<String> replies = new ArrayList<>();
        for (Operation read : hub.operations()) {
            if (!read.isCommand() && read.scopes().contains(Scope.EXTERNAL_AGENTS_READ)) {
                for (Object[] request : requests) {
                    var arguments = Api.object(world.bench().pinned(request))
                            .retain(read.input().fields().keySet());
                    if (Api.object(request).propertyNames().stream().allMatch(arguments::has)) {
                        replies.add(read.name()
                                + world.withoutNames(world.owner().post(read.name(), Json.bytes(arguments))));
                    }
                }
            }
        }
        return replies;
    }

    private static List<String> pages(World world, String role) {
        String member = role + " of " + world.owner().project();
        var _ = world.owner().member(member, role);
        Person person = Person.signedIn(world.owner(), member);
        List<String> paths =
                new ArrayList<>(List.of("/evals/quiz/v1", "/evals/quiz/v1/cases", "/external-agents?version=quiz@v1"));
        for (String run : world.runs()) {
            Stream.of("", "?case=3", "?result=pass", "?result=fail", "?offset=2")
                    .forEach(query -> paths.add("/runs/" + run + query));
            world.runs().stream()
                    .filter(target -> !target.equals(run))
                    .forEach(target -> paths.add("/comparison?run=" + run + "&target=" + target));
        }
        return paths.stream()
                .map(path -> person.get("/p/" + world.owner().project() + path))
                .map(page -> {
                    assertThat(page.statusCode()).isEqualTo(200);
                    return world.withoutNames(
                            page.body().replaceAll("(?s)^.*<main|name=\"csrf\" value=\"\\w+\"|<time.*?</time>", ""));
                })
                .toList();
    }
}
