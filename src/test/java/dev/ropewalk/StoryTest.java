package dev.ropewalk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.evals.Bench;
import dev.ropewalk.teams.Crew;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Browser;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.Scratch;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** All four parts vouch for each other. */
class StoryTest {
    /** Sets how many Cases the application gets right, measures that commit, and delivers it. */
    private static final String AGENT = """
            if grep -q 'worse than the baseline' "$desk/$me.prompt"; then echo 36 >right; else echo 12 >right; fi
            git add -A && git commit -qm "Answer $(cat right)"
            results() {
                n=1
                while [ $n -le 40 ]; do
                    if [ $n -le "$(cat right)" ]; then answer=yes; else answer=no; fi
                    echo "{\\"case\\": \\"$n\\", \\"output\\": \\"$answer\\"}"
                    n=$((n + 1))
                done
            }
            value() { sed -n "s/.*\\"$1\\":\\"\\([^\\"]*\\)\\".*/\\1/p"; }
            upload=$(results | curl -sS -H "Authorization: Bearer $ROPEWALK_API_KEY" --data-binary @- \\
                "$ROPEWALK_API_BASE/projects/$ROPEWALK_PROJECT/uploads/results" | value upload)
            run=$(call results.submit "\\"benchmark\\": \\"quiz\\", \\"version\\": \\"v1\\", \\"name\\": \\"try\\", \\"uploads\\": [\\"$upload\\"],
                \\"tree\\": \\"$(git rev-parse 'HEAD^{tree}')\\"" | value run)
            call run.complete "\\"run\\": \\"$run\\""
            deliver""";

    @Test
    void aTeamsRegressionIsRefusedItsMendIsApprovedAndTheNextTaskStarts() {
        try (Jar.Served hub = Jar.at(Scratch.folder()).serve()) {
            Api owner = new Api(hub.url(), "main", hub.ownerKey());
            String baseline =
                    Bench.publish(owner, Bench.EQUALS, Bench.cases(40)).judged(40, n -> n <= 28 ? "yes" : "no");
            owner.call("member.add", "name", "reviewer", "role", "reviewer");
            Job.task(
                    owner,
                    "Answer more questions",
                    "checks",
                    List.of(Map.of("type", "eval", "benchmark", "quiz", "version", "v1", "baseline", baseline)));
            Job.task(owner, "Build on it", "depends_on", List.of("T-1"));
            Crew crew = new Crew(owner);
            crew.script("T-1", AGENT);
            Crew.draft(owner);
            owner.call("team.launch", "teamName", "night");

            try (Jar.Running _ = crew.runner();
                    Browser reviewer = Browser.signedIn(owner, "reviewer")) {
                Eventually.holds(() -> assertThat(owner.call("work.observe", "task", "T-1")
                                .at("/facts/verified")
                                .asBoolean())
                        .as("%s", crew.ended("work"))
                        .isTrue());
                assertThat(crew.starts("T-1")).isEqualTo(2);
                assertThat(crew.starts("T-2")).isZero();

                reviewer.open("/p/main").getByText("Answer more questions").click();
                reviewer.sees("better than the baseline");
                reviewer.sees("+36");
                reviewer.audit("story-review");
                reviewer.button("Approve").click();

                Eventually.holds(() -> assertThat(crew.starts("T-2")).isEqualTo(1));
                assertThat(Job.status(owner, "T-1")).isEqualTo("accepted");
            }
        }
    }
}
