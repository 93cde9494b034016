import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Load from wrk, on 64 connections. */
final class Wrk {
    private static final String SCRIPT = """
            n = %d
            function request()
              n = n + 1
              local body = ([==[%s]==]):gsub("@id@", n):gsub("@task@", math.random(100000))
              return wrk.format("POST", nil, {Authorization = "Bearer %s"}, body)
            end
            function response(status, headers, body)
              if body:find('"isError":true', 1, true) then print("Refused: " .. body); os.exit(1) end
            end
            """;

    private final ServedHub hub;
    private long runs;

    Wrk(ServedHub hub) {
        this.hub = hub;
    }

    /** Requests a second, over four seconds. Without a body it is a GET; in one, each request has its own @id@ and a random @task@. */
    double rate(String path, String body) throws IOException {
        Path script = body == null
                ? null
                : Files.writeString(
                        hub.scratch.resolve("load.lua"), SCRIPT.formatted(runs++ * 10_000_000, body, hub.key));
        return rate(hub.url.resolve(path), script, 4);
    }

    static double rate(URI url, Path script, int seconds) throws IOException {
        var wrk = new ProcessBuilder("wrk", "-t1", "-c64", "-d" + seconds + "s", url.toString());
        if (script != null) {
            wrk.command().addAll(List.of("-s", script.toString()));
        }
        String output = ServedHub.run(wrk);
        Figures.check(!output.contains("Non-2xx"), output);
        return Double.parseDouble(output.replaceFirst("(?s).*Requests/sec: +(\\S+).*", "$1"));
    }
}
