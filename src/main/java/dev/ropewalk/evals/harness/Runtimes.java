package dev.ropewalk.evals.harness;

import dev.ropewalk.core.Problem;
import dev.ropewalk.evals.Jobs;
import dev.ropewalk.evals.benchmarks.Values;
import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Store;
import dev.ropewalk.store.Tx;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The job that runs a harness's {@code setup}, without secrets, and keeps the folder as that left it. */
public final class Runtimes implements Jobs.Worker {
    private final Store store;
    private final Confined confined;

    public Runtimes(Store store, Confined confined) {
        this.store = store;
        this.confined = confined;
    }

    @Override
    public void work(long project, long id) {
        Harness harness = store.read(tx -> Harness.get(tx, id));
        String setup = harness.setup();
        if (harness.state() != Harness.State.PREPARING || setup == null) {
            return;
        }
        Profiles.Profile profile = store.read(tx -> Profiles.of(tx, project));
        try (Confined.Stage stage = confined.new Stage(profile.compute("standard"), profile.network(), Map.of())) {
            stage.load(harness.source());
            Path built = stage.newFile();
            Confined.Ended ended =
                    stage.run("sh -c \"$1\" >&2 && tar -cf - .", setup, InputStream.nullInputStream(), built);
            if (ended.failure() != null) {
                throw Problem.conflict("setup_failed", "`setup` " + ended.failure() + ".", ended.log());
            }
            try (InputStream archive = Files.newInputStream(built)) {
                String blob = new Blobs(store).stage(archive);
                var _ = store.write(project, tx -> {
                    int changed = tx.update(
                            "update eval_harnesses set state = 'ready', runtime_blob = ?, log = ? where id = ? and state <> 'ready'",
                            blob,
                            ended.log(),
                            id);
                    if (changed > 0) {
                        Blobs.keep(tx, blob);
                    }
                    return changed;
                });
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void fail(Tx tx, long id, String why) {
        tx.update(
                "update eval_harnesses set state = 'failed', log = ? where id = ? and state <> 'ready'",
                Values.note(why),
                id);
    }
}
