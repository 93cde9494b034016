package dev.ropewalk.server;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Debian's nginx, spreading requests over some ports. */
record Nginx(Process process, URI url) implements AutoCloseable {
    static Nginx start(Path folder, int port, List<Integer> nodes) throws IOException {
        Path settings = Files.writeString(folder.resolve("nginx.conf"), """
                daemon off; master_process off; pid nginx.pid; error_log nginx.log;
                events {}
                http {
                  access_log off;
                  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
                  upstream nodes { %s keepalive 32; }
                  server {
                    listen 127.0.0.1:%d;
                    client_max_body_size 0;
                    location / { proxy_pass http://nodes; proxy_http_version 1.1; proxy_set_header Connection ""; proxy_set_header Host $http_host; }
                  }
                }
                """.formatted(
                        nodes.stream()
                                .map(node -> "server 127.0.0.1:" + node + " max_fails=0;")
                                .collect(joining(" ")),
                        port));
        String program = Files.isExecutable(Path.of("/usr/sbin/nginx")) ? "/usr/sbin/nginx" : "nginx";
        Process process = new ProcessBuilder(
                        program, "-p", folder.toString(), "-e", "nginx.log", "-c", settings.toString())
                .inheritIO()
                .start();
        return new Nginx(process, URI.create("http://127.0.0.1:" + port));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
