package dev.ropewalk.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Json;
import dev.ropewalk.core.Operation;
import dev.ropewalk.core.Scope;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.OnBothDatabases;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every operation against every role. It reads the registry, so a new operation cannot be left out. */
class RoleMatrixTest extends OnBothDatabases {
    private static final String READER = "project:read work:read code:read external-agents:read teams:read";
    private static final String DEVELOPER =
            READER + " work:write logs:read executable:invoke code:write external-agents:write";
    private static final String REVIEWER = DEVELOPER + " work:review";
    private static final String MAINTAINER = REVIEWER + " work:plan checks:report teams:write keys:read";
    private static final Map<String, String> ROLES = Map.of(
            "reader",
            READER,
            "auditor",
            READER + " audit:read",
            "developer",
            DEVELOPER,
            "reviewer",
            REVIEWER,
            "maintainer",
            MAINTAINER,
            "admin",
            MAINTAINER + " audit:read teams:launch admin");

    @Test
    void aKeyWithEveryScopeCanDoExactlyWhatItsMembersRoleAllows() {
        owner.call("member.add", "name", "subject", "role", "admin");
        Api subject = owner.keyFor("subject", ROLES.get("admin").split(" "));
        ROLES.forEach((role, scopes) -> {
            owner.call("member.update", "member", "subject", "role", role);
            for (Operation operation : hub.operations()) {
                // A project that the subject made would give it an admin's scopes in hub operations.
                Api.Reply reply = operation.name().equals("project.create")
                        ? subject.attempt(operation.name(), "key", "main")
                        : sample(subject, operation);
                boolean refused = reply.status() == 403
                        && reply.error().path("message").asString().startsWith("To call ");
                boolean allowed =
                        operation.scopes().isEmpty() || !Collections.disjoint(operation.scopes(), Scope.parse(scopes));

                assertThat(refused)
                        .as("%s calling %s: %s", role, operation.name(), reply)
                        .isEqualTo(!allowed);
                assertThat(reply.status())
                        .as("%s calling %s: %s", role, operation.name(), reply)
                        .isNotIn(401, 500);
                if (operation.isCommand() && (role.equals("reader") || role.equals("auditor"))) {
                    assertThat(refused)
                            .as("a %s may not call %s", role, operation.name())
                            .isTrue();
                }
            }
        });
    }

    @Test
    void aForeignProjectAnswersEveryOperationLikeOneThatDoesNotExist() {
        Api stranger = owner.keyFor("owner", ROLES.get("admin").split(" "));
        String foreign = hub.newProject().project();
        for (Operation operation : hub.operations()) {
            if (!operation.declared().hub()) {
                Api.Reply real = sample(stranger.in(foreign), operation);
                Api.Reply imagined = sample(stranger.in("imagined"), operation);

                assertThat(real.status()).as(operation.name()).isEqualTo(404);
                assertThat(((ObjectNode) real.error())
                                .without("request_id")
                                .toString()
                                .replace(foreign, "imagined"))
                        .isEqualTo(((ObjectNode) imagined.error())
                                .without("request_id")
                                .toString());
            }
        }
    }

    @Test
    void noOperationAnswersAnUnknownOrRevokedKey() {
        JsonNode minted = owner.call(
                "key.mint",
                "label",
                "gone",
                "scopes",
                List.of(ROLES.get("admin").split(" ")));
        owner.call("key.revoke", "key_id", minted.path("key_id"));
        for (Operation operation : hub.operations()) {
            for (String key : List.of("rwk_unknown", minted.path("key").asString())) {
                assertThat(sample(owner.as(key), operation).code())
                        .as(operation.name())
                        .isEqualTo("unauthorized");
            }
        }
    }

    @Test
    void mcpReachesNothingThatOnlyAPersonOrCiShouldDo() {
        Set<Scope> never = Scope.parse("admin code:write checks:report teams:launch external-agents:write");

        assertThat(hub.operations())
                .filteredOn(Operation::isOnMcp)
                .isNotEmpty()
                .noneMatch(operation -> !operation.scopes().isEmpty() && never.containsAll(operation.scopes()));
    }

    private static Api.Reply sample(Api api, Operation operation) {
        return api.post(operation.name(), Json.bytes(Samples.required(operation.input())));
    }
}
