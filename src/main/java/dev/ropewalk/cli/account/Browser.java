package dev.ropewalk.cli.account;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;

/** The person's web browser. */
final class Browser {
    private Browser() {}

    /** Tries to show the page. Callers print its address too, since a remote shell has no browser. */
    static void open(String url) {
        if (!url.startsWith("http://") && !url.startsWith("https://")) {
            return;
        }
        String opener = System.getProperty("os.name").startsWith("Mac") ? "open" : "xdg-open";
        try {
            new ProcessBuilder(opener, url)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start()
                    .getOutputStream()
                    .close();
        } catch (IOException _) {
            // The printed address serves instead.
        }
    }
}
