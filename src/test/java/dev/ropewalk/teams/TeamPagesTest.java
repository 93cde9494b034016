package dev.ropewalk.teams;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Browser;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.TestHub;
import org.junit.jupiter.api.Test;

class TeamPagesTest {
    private final Api owner = TestHub.shared(Db.SQLITE).newProject();
    private final String project = "/p/" + owner.project();
    private final Crew crew = new Crew(owner);

    @Test
    void aPersonDescribesLaunchesWatchesStopsAndTrashesATeam() {
        Job.task(owner, "Count visits");
        Job.task(owner, "Serve redirects");
        crew.script("T-1", "echo '<b id=pwned>Reading the code'; sleep 300");
        crew.script("T-2", "echo I give up");
        try (Browser lead = Browser.signedIn(owner, "owner");
                Jar.Running runner = crew.runner()) {
            runner.await("Ready");
            Page page = lead.open(project + "/teams/new");
            lead.field("teamName").fill("night");
            lead.field("name").fill("dev");
            lead.button("Add a member").click();
            lead.field("name").last().fill("designer");
            lead.field("labels").last().fill("css, html");
            lead.field("model").last().fill("--yolo");
            lead.button("Save team").click();
            lead.sees("members[1].model");
            lead.field("model").last().fill("small");
            lead.audit("teams-edit");
            lead.button("Save team").click();
            lead.field("perTask").fill("1");
            lead.audit("teams-launch");
            lead.button("Launch").click();
            lead.sees("Failed");
            lead.audit("teams-live");
            page.getByText("T-1 Count visits").click();
            lead.sees("Reading the code");
            assertThat(page.locator("#pwned").count()).isZero();
            lead.audit("teams-attempt");

            lead.open(project);
            lead.sees("It is not done after 1 attempt.");
            lead.audit("teams-stuck");
            crew.script("T-2", "deliver");
            lead.button("Try again").click();
            crew.awaitOutcomes("failed", "delivered");
            lead.open(project + "/team/night");
            page.getByText("Approve together").click();
            lead.sees("Approve those ticked");
            lead.audit("teams-approve");
            lead.button("Approve those ticked").click();
            lead.sees("At work");
            assertThat(Job.status(owner, "T-2")).isEqualTo("accepted");
            lead.open(project + "/settings/connection");
            lead.sees("offers scripted");
            lead.audit("teams-connection");

            lead.open(project + "/team/night");
            lead.button("Stop").click();
            page.getByText("Edit").click();
            lead.field("description").fill("Works while we sleep");
            lead.button("Save team").click();
            lead.button("Trash").click();
            lead.button("Restore").click();
            lead.sees("Works while we sleep");
            lead.audit("teams-list");
            lead.button("Manage teams with a prompt").click();
            lead.field("request").fill("Add a reviewer");
            assertThat(page.locator("#manage pre").textContent())
                    .contains(
                            "?toolsets=teams",
                            "claude mcp add",
                            "codex mcp add",
                            Crew.context(owner).path("appInstanceId").asString())
                    .endsWith("The change: Add a reviewer");
            lead.audit("teams-manage");
        }
        assertThat(owner.call("team_get", "teamName", "night")
                        .at("/team/members/1/labels")
                        .toString())
                .isEqualTo("[\"css\",\"html\"]");
    }
}
