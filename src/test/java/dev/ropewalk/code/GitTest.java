package dev.ropewalk.code;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ropewalk.code.repo.CodeLimits;
import dev.ropewalk.code.repo.Replicas;
import dev.ropewalk.code.repo.RepoState;
import dev.ropewalk.core.Folders;
import dev.ropewalk.server.Hub;
import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Store;
import dev.ropewalk.testing.Api;
import dev.ropewalk.testing.AtOnce;
import dev.ropewalk.testing.Db;
import dev.ropewalk.testing.Eventually;
import dev.ropewalk.testing.Job;
import dev.ropewalk.testing.OnBothDatabases;
import dev.ropewalk.testing.Scratch;
import dev.ropewalk.testing.TestHub;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class GitTest extends OnBothDatabases {
    private String text(String path, String ref) {
        return owner.call("file_read", "path", path, "ref", ref).path("text").asString();
    }

    @Test
    void theRealGitClonesFetchesAndPushes() {
        assertThat(Checkout.cloneOf(owner).git("branch", "-a")).isEmpty();
        Checkout first = Checkout.pushed(owner, "a.txt", "one\n");
        first.git("tag", "-a", "v1", "-m", "First");
        first.push(owner, "v1");
        Checkout second = Checkout.cloneOf(owner.keyFor("owner", "code:read"));
        assertThat(second.folder().resolve("a.txt")).hasContent("one");
        String next = first.commit("a.txt", "two\n");
        first.push(owner, "main");
        second.git("-c", "protocol.version=0", "pull", "-q");
        assertThat(second.git("rev-parse", "HEAD")).isEqualTo(next);
        second.git("fsck", "--strict");
        assertThat(List.of(text("a.txt", "v1"), text("a.txt", "main~1"), text("a.txt", next.substring(0, 8))))
                .containsExactly("one\n", "one\n", "two\n");
        assertThat(Api.each(owner.call("project_get").path("refs"), "name")).containsExactly("main", "v1");
    }

    @Test
    void theMainBranchMovesForMaintainersAndRewindsForAdmins() {
        Checkout checkout = Checkout.pushed(owner, "a.txt", "one\n");
        Api developer = owner.member("dev", "developer");
        Api maintainer = owner.keyFor("owner", "code:write", "work:plan");
        checkout.commit("a.txt", "two\n");
        assertThat(checkout.tryPush(owner.keyFor("owner", "code:read"), "main:x")
                        .output())
                .contains("code:write");
        assertThat(checkout.tryPush(owner.as("rwk_wrong"), "main:x").output()).contains("Authentication failed");
        assertThat(checkout.tryPush(developer, "main").output()).contains("rejected", "work:plan");
        checkout.push(developer, "main:refs/tags/main");
        checkout.push(developer, "main:refs/heads/fix");
        assertThat(checkout.tryPush(developer, "main:refs/heads/fix/more").output())
                .contains("ref_clash");
        assertThat(text("a.txt", "main")).isEqualTo("one\n");
        checkout.push(maintainer, "main:refs/heads/main");
        assertThat(checkout.tryPush(maintainer, "+main~1:refs/heads/main").output())
                .contains("rejected", "admin");
        assertThat(checkout.tryPush(maintainer, ":refs/heads/main").output()).contains("rejected", "admin");
        checkout.push(owner, "+main~1:refs/heads/main");
        checkout.push(developer, ":fix");
        assertThat(Api.each(owner.call("refs.list").path("refs"), "name")).containsExactly("main");
    }

    @Test
    void racingPushesToOneBranchHaveOneWinner() {
        Checkout.pushed(owner, "a.txt", "start\n");
        List<Checkout> racers = AtOnce.run(4, _ -> Checkout.cloneOf(owner));
        List<String> commits = AtOnce.run(4, i -> racers.get(i).commit("a.txt", i + "\n"));
        List<Integer> exits =
                AtOnce.run(4, i -> racers.get(i).tryPush(owner, "main").exit());
        assertThat(exits).containsOnlyOnce(0);
        for (int i = 0; i < 4; i++) {
            assertThat(owner.attempt("tree_list", "ref", commits.get(i)).ok()).isEqualTo(exits.get(i) == 0);
        }
        assertThat(text("a.txt", "main")).isEqualTo(exits.indexOf(0) + "\n");
    }

    @Test
    void deletingTheCacheLosesNothingWhetherOrNotTheHubRuns() {
        try (TestHub own = new TestHub(db, 0)) {
            Api api = own.owner();
            Checkout checkout = Checkout.create();
            byte[] noise = new byte[2_500_000];
            new Random(1).nextBytes(noise);
            checkout.write("noise.bin", noise);
            String commit = checkout.commit("a.txt", "needle\n");
            checkout.push(api, "main");
            Runnable deleteCache = () -> Folders.delete(own.data().resolve("cache"));
            for (Runnable upset : List.of(own::restart, deleteCache, own::restart)) {
                upset.run();
                assertThat(api.call("code_grep", "pattern", "needle")
                                .path("total")
                                .asInt())
                        .isOne();
                assertThat(Checkout.cloneOf(api).git("rev-parse", "HEAD")).isEqualTo(commit);
            }
        }
    }

    @Test
    void manySmallPacksAreMergedAndAnotherNodeStillHasEveryCommit() {
        try (TestHub own = new TestHub(db, 0)) {
            Api api = own.owner();
            Checkout.pushed(api, "a.txt", "start\n");
            for (int i = 0; i < 20; i++) {
                api.call("file.commit", "path", "a.txt", "text", i + "\n", "base", "main");
            }
            own.close();
            try (Store store = Store.open(own.data(), own.databaseUrl(), null);
                    Replicas replicas = new Replicas(Scratch.folder(), store)) {
                replicas.of(store.read(tx -> RepoState.read(tx, 1)));
                replicas.compact();
                assertThat(store.<Long>read(tx -> tx.number("select count(*) as n from git_packs")))
                        .isOne();
            }
            try (Store tomorrow = Store.open(
                    own.data(), own.databaseUrl(), () -> Instant.now().plus(Duration.ofDays(1)))) {
                new Blobs(tomorrow).sweep();
                assertThat(tomorrow.<Long>read(tx -> tx.number("select count(*) as n from blobs")))
                        .isEqualTo(2);
            }
            try (Hub again = Hub.start(own.settings(0))) {
                assertThat(Checkout.cloneOf(new Api(again.url(), "main", api.key()))
                                .git("rev-list", "--count", "HEAD"))
                        .isEqualTo("21");
            }
        }
    }

    @Test
    void aFileOverTheLimitIsRefusedWithTheLimit() {
        Checkout checkout = Checkout.create();
        checkout.write("huge.bin", new byte[CodeLimits.FILE_BYTES + 1]);
        checkout.commit();
        assertThat(checkout.tryPush(owner, "main").output()).contains("too large", "104,857,600");
        owner.refused("not_found", "tree_list");
    }

    @Test
    void treesThatNameBillionsOfFilesOrLeaveTheCheckoutAreRefused() {
        Checkout checkout = Checkout.pushed(owner, "a.txt", "one\n");
        String bomb = checkout.run("sh", "-c", """
                t=$(git rev-parse HEAD^{tree})
                for i in 1 2 3 4 5 6 7 8 9; do t=$(for n in 0 1 2 3 4 5 6 7 8 9; do printf '040000 tree %s\\t%s\\n' $t $n; done | git mktree); done
                git commit-tree -m Many $t""").output().strip();
        assertThat(checkout.tryPush(owner, bomb + ":refs/heads/many").output()).contains("too_large", "1,000,000");
        String escape = checkout.run(
                        "sh",
                        "-c",
                        "git commit-tree -m Up $(printf '040000 tree %s\\t..\\n' $(git rev-parse HEAD^{tree}) | git mktree)")
                .output()
                .strip();
        assertThat(checkout.tryPush(owner, escape + ":refs/heads/up").output()).contains("invalid name '..'");
    }

    @Test
    void aPushThatLacksAFileIsRefusedThoughTheCommitsAroundItHaveTheSameFolder() throws Exception {
        Checkout checkout = Checkout.pushed(owner, "a.txt", "one\n");
        String base = checkout.git("rev-parse", "HEAD");
        checkout.commit("d/kept.txt", "kept\n", "d/left-out.txt", "left out\n");
        checkout.commit("d/kept.txt", "changed\n");
        String head = checkout.commit("d/kept.txt", "kept\n");
        for (String leftOut : List.of("left-out", "d$", "nothing")) {
            checkout.run("sh", "-c", """
                    line="%s %s refs/heads/main"; printf '%%04x%%s\\0report-status0000' $((${#line} + 18)) "$line" > .git/push
                    git rev-list --objects HEAD ^%1$s | grep -v ' .*%3$s' | git pack-objects -q --stdout >> .git/push
                    """.formatted(base, head, leftOut));
            String answer = Api.send(owner.request("/v1/projects/" + owner.project() + "/git/git-receive-pack")
                            .setHeader("Content-Type", "application/x-git-receive-pack-request")
                            .POST(HttpRequest.BodyPublishers.ofFile(
                                    checkout.folder().resolve(".git/push"))))
                    .body();
            assertThat(answer).contains(leftOut.equals("nothing") ? "ok refs/heads/main" : "Missing");
        }
    }

    @Test
    void aCommitThatSharesFoldersWithTheLastOneIsListedAndSearchedAsGitHasIt() {
        Checkout checkout = Checkout.pushed(
                owner,
                "b/x/1",
                "one\n",
                "b/x/y/line\nbreak",
                "two\n",
                "b/z/3",
                "three\n",
                "b.c",
                "four\n",
                "c/5",
                "five\n");
        for (String added : List.of("a/new", "b/new", "b/x/new", "b/z/new", "0")) {
            checkout.commit(added, added + "\n");
            checkout.push(owner, "main");
            assertThat(owner.call("code_grep", "pattern", "^")
                            .path("matches")
                            .valueStream()
                            .map(match -> match.path("path").asString() + "\0"
                                    + match.path("text").asString())
                            .collect(Collectors.joining("\n")))
                    .isEqualTo(checkout.git("grep", "-z", "^"));
        }
    }

    @Test
    void anEditKeepsTheFilesLineEndingsAndNeverOverwritesAnotherChange() {
        Checkout checkout = Checkout.pushed(owner, "a.txt", "\uFEFFone\r\n", "b.txt", "b\n");
        String base = checkout.git("rev-parse", "HEAD");
        owner.call("file.commit", "path", "b.txt", "text", "c\r\n", "base", base);
        Object[] edit = {"path", "a.txt", "text", "one\ntwo\n", "base", base, "request_id", "once"};
        assertThat(owner.call("file.commit", edit).path("commit"))
                .isEqualTo(owner.call("file.commit", edit).path("commit"));
        owner.refused("file_changed", "file.commit", "path", "a.txt", "text", "three\n", "base", base);
        for (String path : List.of("a.txt/inside", ".git/config", "/")) {
            owner.refused("invalid_request", "file.commit", "path", path, "text", "x", "base", "main");
        }
        Api developer = owner.member("dev", "developer");
        developer.refused("forbidden", "file.commit", "path", "new.txt", "text", "x", "base", base);
        developer.call("file.commit", "path", "docs/new.txt", "text", "x", "base", base, "branch", "idea");
        assertThat(text("docs/new.txt", "idea")).isEqualTo("x");
        for (String path : List.of("docs.txt", "docs0", "docs/é/deep.txt")) {
            developer.call("file.commit", "path", path, "text", "y", "base", "idea", "branch", "idea");
        }
        Checkout cloned = Checkout.cloneOf(owner);
        cloned.git("fsck", "--strict");
        assertThat(Api.each(owner.call("tree_list", "ref", "idea", "depth", 3).path("entries"), "path"))
                .containsExactly(
                        "a.txt", "b.txt", "docs.txt", "docs", "docs/new.txt", "docs/é", "docs/é/deep.txt", "docs0");
        Path clone = cloned.folder();
        assertThat(clone.resolve("a.txt")).hasBinaryContent("\uFEFFone\r\ntwo\r\n".getBytes(UTF_8));
        assertThat(clone.resolve("b.txt")).hasBinaryContent("c\n".getBytes(UTF_8));
    }

    @Test
    void aMirrorFollowsItsUpstreamAndKeepsWhatWasPushedToTheHub() throws Exception {
        Path served = Scratch.folder();
        Checkout upstream = Checkout.create();
        upstream.git(
                "init", "-q", "--bare", "-b", "trunk", served.resolve("up.git").toString());
        upstream.git("remote", "add", "origin", served.resolve("up.git").toString());
        upstream.commit("a.txt", "one\n");
        upstream.git("push", "-q", "origin", "main:trunk", "main:old", "main:shared", "main:refs/pull/7/head");
        int port = Scratch.freePort();
        Process daemon = new ProcessBuilder(
                        upstream.git("--exec-path") + "/git-daemon",
                        "--export-all",
                        "--listen=127.0.0.1",
                        "--port=" + port,
                        "--base-path=" + served)
                .start();
        try {
            String url = "git://127.0.0.1:" + port + "/up.git";
            Eventually.holds(() -> upstream.git("ls-remote", url));
            owner.refused(
                    "invalid_request",
                    "mirror.set",
                    "url",
                    served.resolve("up.git").toUri().toString());
            owner.refused("invalid_request", "mirror.set", "url", url, "credential_env", "ROPEWALK_DATABASE_URL");
            assertThat(owner.call("mirror.set", "url", url + "-not")
                            .at("/mirror/error")
                            .asString())
                    .isNotBlank();
            assertThat(owner.call("mirror.set", "url", url).path("mirror").has("error"))
                    .isFalse();
            assertThat(text("a.txt", "pull/7/head")).isEqualTo("one\n");

            Checkout local = Checkout.cloneOf(owner);
            local.commit("a.txt", "ours\n");
            local.push(owner, "HEAD:refs/heads/mine");
            local.push(owner, "HEAD:refs/heads/shared");
            String theirs = upstream.commit("a.txt", "theirs\n");
            owner.refused("head_unknown", "code_diff", "head", theirs);
            upstream.git("push", "-q", "origin", ":old", "main:shared", "main:refs/pull/7/head");
            assertThat(owner.call("code_diff", "head", theirs)
                            .at("/files/0/patch")
                            .asString())
                    .contains("+theirs");
            assertThat(Api.each(owner.call("refs.list").path("refs"), "name"))
                    .containsExactly("mine", "shared", "trunk");
            assertThat(text("a.txt", "shared")).isEqualTo("ours\n");

            String delivered = upstream.commit("b.txt", "delivered\n");
            upstream.git("push", "-q", "origin", "main:refs/pull/8/head");
            Job.take(owner, Job.task(owner, "Add b"))
                    .call("delivery.submit_and_request_review", "summary", "Done", "head", delivered);
            Eventually.holds(() -> assertThat(text("b.txt", delivered)).isEqualTo("delivered\n"));

            upstream.git("push", "-q", "origin", "main:trunk");
            hub.advance(Duration.ofMinutes(2));
            Eventually.holds(() -> assertThat(text("a.txt", null)).isEqualTo("theirs\n"));

            if (db == Db.SQLITE) {
                upstream.write("huge.bin", new byte[CodeLimits.FILE_BYTES + 1]);
                String huge = upstream.commit();
                upstream.git("push", "-q", "origin", "main:trunk");
                assertThat(owner.call("mirror.fetch").at("/mirror/error").asString())
                        .contains("over 100 MiB");
                owner.refused("not_found", "tree_list", "ref", huge);
            }
        } finally {
            owner.call("mirror.set");
            daemon.destroy();
        }
    }
}
