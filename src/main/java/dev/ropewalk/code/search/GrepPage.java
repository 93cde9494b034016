package dev.ropewalk.code.search;

import dev.ropewalk.code.index.Searchable;
import dev.ropewalk.code.repo.Cursor;
import dev.ropewalk.code.repo.Room;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Turns the first hits of a search into as many results as fit in a reply. */
final class GrepPage {
    private static final int AROUND_A_LINE = 45;

    private final Searchable commit;
    private final List<Scan.Hit> hits;
    private final Grep.Mode mode;
    private final int context;
    private final int limit;
    private final Room room;
    private final List<Grep.Match> matches = new ArrayList<>();
    private final List<String> paths = new ArrayList<>();
    private final List<String> binary = new ArrayList<>();

    /** How far lines have been counted and shown in the file in hand. */
    private int file = -1;

    private int countedTo;
    private int number;
    private int shownTo;

    GrepPage(Searchable commit, List<Scan.Hit> hits, Grep.Mode mode, int context, int limit) {
        this.commit = commit;
        this.hits = hits;
        this.mode = mode;
        this.context = context;
        this.limit = limit;
        room = Room.ofReply(limit > Cursor.PAGE);
    }

    Grep.Found build(String commitId, boolean firstPage, long counted) {
        int used = 0;
        while (used < Math.min(limit, hits.size()) && add(used)) {
            used++;
        }
        String next = used == hits.size()
                ? null
                : new Cursor(commitId, Long.toString(hits.get(used).place())).text();
        return switch (mode) {
            case CONTENT ->
                new Grep.Found(
                        commitId,
                        matches,
                        null,
                        firstPage && next == null ? (Long) (long) matches.size() : null,
                        binary,
                        next);
            case FILES -> new Grep.Found(commitId, null, paths, null, binary, next);
            case COUNT -> new Grep.Found(commitId, null, null, counted, binary, next);
        };
    }

    private boolean add(int index) {
        Scan.Hit hit = hits.get(index);
        String path = commit.listing().path(hit.file());
        if (commit.blob(hit.file()).binary()) {
            return room.take(path, AROUND_A_LINE) && binary.add(path);
        } else if (mode == Grep.Mode.FILES) {
            return room.take(path, 3) && paths.add(path);
        }
        MemorySegment text = commit.text(hit.file());
        if (hit.file() != file) {
            file = hit.file();
            countedTo = 0;
            number = 1;
            shownTo = 0;
        }
        number += Lines.count(text, countedTo, hit.lineStart());
        countedTo = hit.lineStart();
        Grep.Line line = Lines.show(text, hit.lineStart(), number, hit.matchEnd());
        // The first match is always given, with what context fits, so that paging gets on.
        if (!fits(path, line) && index > 0) {
            return false;
        }
        List<Grep.Line> before = new ArrayList<>();
        List<Grep.Line> after = new ArrayList<>();
        if (context > 0 && !addContext(path, text, index, before, after) && index > 0) {
            return false;
        }
        return matches.add(new Grep.Match(
                path,
                number,
                line.text(),
                line.cut(),
                before.isEmpty() ? null : before,
                after.isEmpty() ? null : after));
    }

    private boolean addContext(
            String path, MemorySegment text, int index, List<Grep.Line> before, List<Grep.Line> after) {
        int start = hits.get(index).lineStart();
        for (int at = start; at > shownTo && before.size() < context; ) {
            at = Lines.previous(text, at);
            Grep.Line line = Lines.show(text, at, number - before.size() - 1, at);
            if (!fits(path, line)) {
                return false;
            }
            before.addFirst(line);
        }
        boolean another = index + 1 < hits.size() && hits.get(index + 1).file() == file;
        long end = another ? hits.get(index + 1).lineStart() : text.byteSize();
        for (shownTo = Lines.next(text, start);
                shownTo < end && after.size() < context;
                shownTo = Lines.next(text, shownTo)) {
            Grep.Line line = Lines.show(text, shownTo, number + after.size() + 1, shownTo);
            if (!fits(path, line)) {
                return false;
            }
            after.add(line);
        }
        return true;
    }

    private boolean fits(String path, Grep.Line line) {
        return room.take(path + line.text(), AROUND_A_LINE);
    }
}
