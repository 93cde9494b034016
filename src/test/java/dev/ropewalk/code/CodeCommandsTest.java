package dev.ropewalk.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.core.Folders;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Jar;
import dev.ropewalk.testing.Scratch;
import dev.ropewalk.testing.TestHub;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CodeCommandsTest {
    private final Api api = TestHub.shared(Db.SQLITE).newProject();
    private final Jar jar =
            Jar.at(Scratch.folder()).against(api.base(), api.key()).with("ROPEWALK_PROJECT", api.project());

    @Test
    void aPlainFolderIsPushedWithoutIgnoredFilesOrSecrets() {
        Checkout plain = new Checkout(Scratch.folder());
        Map.of(
                        "a.py",
                        "print(1)\n",
                        ".gitignore",
                        "build/\n",
                        "build/out",
                        "x",
                        "web/.env.local",
                        "A=1\n",
                        ".env.example",
                        "A=\n",
                        "deploy.pem",
                        "-----BEGIN EC PRIVATE KEY-----\nnot really\n")
                .forEach((path, text) -> plain.write(path, text.getBytes(UTF_8)));
        Jar.Result first = jar.in(plain.folder()).run("push");
        assertThat(first.json().path("ref").asString()).isEqualTo("refs/heads/main");
        assertThat(first.err()).contains("web/.env.local", "deploy.pem");
        assertThat(plain.folder().resolve(".git")).doesNotExist();
        assertThat(jar.run("code", "glob", "*").ok().out()).isEqualTo(".env.example\n.gitignore\na.py\n");
        assertThat(jar.in(plain.folder()).run("push").json()).isEqualTo(first.json());

        plain.write("a.py", "print(2)\n".getBytes(UTF_8));
        jar.run("push", plain.folder().toString()).ok();
        assertThat(jar.run("code", "diff", "main", "--base", "main~1").ok().out())
                .isEqualTo("=== modified a.py +1 -1\n@@ -1 +1 @@\n-print(1)\n+print(2)\n");
    }

    @Test
    void aCheckoutsBranchIsPushedAndEveryPageIsPrinted() {
        Checkout checkout = Checkout.pushed(api, "a.txt", "one\n");
        checkout.git("checkout", "-qb", "fix");
        String text = "a needle in some hay\n".repeat(15_000);
        String commit = checkout.commit("big.txt", text);
        assertThat(jar.in(checkout.folder()).run("push").json())
                .isEqualTo(Api.object("commit", commit, "ref", "refs/heads/fix"));
        assertThat(jar.run("code", "grep", "-i", "NEEDLE", "--ref", "fix")
                        .ok()
                        .out()
                        .lines())
                .hasSize(15_000)
                .endsWith("big.txt:15000:a needle in some hay");
        assertThat(jar.run("code", "read", "big.txt", "--ref", "fix").ok().out())
                .isEqualTo(text);
    }

    @Test
    void aKillDuringAPushLeavesTheOldRefOrTheNewWhole() throws Exception {
        Jar own = Jar.at(Scratch.folder());
        Checkout checkout = Checkout.create();
        String held = checkout.commit("a.txt", "start\n");
        String sent = held;
        // The hub is killed once it has begun to receive, once it has the whole pack, and once it has answered.
        for (String sign : List.of("incoming_", ".idx", "answered", "")) {
            try (Jar.Served hub = own.serve()) {
                Api served = new Api(hub.url(), "main", hub.ownerKey());
                if (held.equals(sent) && sign.equals("incoming_")) {
                    checkout.push(served, "main");
                }
                Checkout clone = Checkout.cloneOf(served);
                clone.git("fsck");
                assertThat(clone.git("rev-parse", "HEAD")).isIn(held, sent);
                held = clone.git("rev-parse", "HEAD");
                if (!sign.isEmpty()) {
                    byte[] noise = new byte[6 << 20];
                    new Random(sign.hashCode()).nextBytes(noise);
                    checkout.write("noise.bin", noise);
                    sent = checkout.commit();
                    var push = CompletableFuture.supplyAsync(
                            () -> checkout.tryPush(served, "main").exit());
                    while (!push.isDone()
                            && !checkout.run("find", own.data() + "/cache/node-1/1/incoming")
                                    .output()
                                    .contains(sign)) {
                        Thread.sleep(1);
                    }
                    hub.running().kill();
                    held = push.join() == 0 ? sent : held;
                    Folders.delete(own.data().resolve("cache"));
                }
            }
        }
        assertThat(held).isEqualTo(sent);
    }

    @Test
    void aFolderDoesNotOverwriteWhatOthersPushedUnlessForced() {
        Checkout.pushed(api, "colleague.txt", "theirs\n");
        Checkout plain = new Checkout(Scratch.folder());
        plain.write("a.py", "print(1)\n".getBytes(UTF_8));

        assertThat(jar.in(plain.folder()).run("push").err()).contains("colleague.txt", "--force");
        assertThat(jar.run("code", "glob", "*").ok().out()).isEqualTo("colleague.txt\n");

        jar.in(plain.folder()).run("push", "--force").ok();
        assertThat(jar.run("code", "read", "colleague.txt", "--ref", "main~1")
                        .ok()
                        .out())
                .isEqualTo("theirs\n");
    }
}
