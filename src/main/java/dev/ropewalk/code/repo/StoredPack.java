package dev.ropewalk.code.repo;

import dev.ropewalk.store.Blobs;
import dev.ropewalk.store.Tx;
import java.util.List;

/** A git pack and its index, as blobs in the database. */
public record StoredPack(String name, long size, String packBlob, String indexBlob) {
    static List<StoredPack> all(Tx tx, long project) {
        return tx.list(
                "select name, size, pack_blob, index_blob from git_packs where project_id = ? order by size, name",
                row -> new StoredPack(
                        row.text("name"), row.number("size"), row.text("pack_blob"), row.text("index_blob")),
                project);
    }

    /** Makes the pack part of the repository. A name stands for a set of objects, so one of each is enough. */
    void publish(Tx tx, long project) {
        int added = tx.update(
                "insert into git_packs (project_id, name, size, pack_blob, index_blob) values (?, ?, ?, ?, ?)"
                        + " on conflict do nothing",
                project,
                name,
                size,
                packBlob,
                indexBlob);
        if (added > 0) {
            Blobs.keep(tx, packBlob);
            Blobs.keep(tx, indexBlob);
            RepoState.advance(tx, project);
        }
    }

    void withdraw(Tx tx, long project) {
        tx.update("delete from git_packs where project_id = ? and name = ?", project, name);
        Blobs.release(tx, packBlob);
        Blobs.release(tx, indexBlob);
        RepoState.advance(tx, project);
    }
}
