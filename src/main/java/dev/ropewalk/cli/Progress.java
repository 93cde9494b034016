package dev.ropewalk.cli;

/** A progress bar on stderr, drawn only if the launcher found that to be a terminal: Java cannot tell. */
public final class Progress implements AutoCloseable {
    private static final boolean VISIBLE = Boolean.getBoolean("ropewalk.terminal");
    private static final int WIDTH = 30;

    private final String label;

    public Progress(String label) {
        this.label = label;
    }

    public void show(long done, long total) {
        int filled = Math.clamp(done * WIDTH / Math.max(1, total), 0, WIDTH);
        draw("%s [%s%s] %,d of %,d".formatted(label, "#".repeat(filled), " ".repeat(WIDTH - filled), done, total));
    }

    @Override
    public void close() {
        draw("");
    }

    private static void draw(String line) {
        if (VISIBLE) {
            System.err.print("\r" + line + "\033[K");
        }
    }
}
