package dev.ropewalk.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Person;
import dev.ropewalk.testing.TestHub;
import org.junit.jupiter.api.Test;

class AccessPagesTest {
    private final Api owner = TestHub.shared(Db.SQLITE).newProject();

    @Test
    void anAdminCanMintAKeyForAnyOfMoreThanAPageOfMembers() {
        for (int n = 0; n < 101; n++) {
            owner.call("member.add", "name", "crowd" + n, "role", "reader");
        }

        String page = Person.signedIn(owner, "owner")
                .get("/p/" + owner.project() + "/keys")
                .body();

        for (int n = 0; n < 101; n++) {
            assertThat(page).contains(">crowd" + n + "</option>");
        }
    }
}
