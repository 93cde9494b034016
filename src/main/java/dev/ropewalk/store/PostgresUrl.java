package dev.ropewalk.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ropewalk.core.Problem;
import java.net.URLDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Reads the database's address, in libpq's form or JDBC's. Its errors never repeat it, since it holds a password. */
final class PostgresUrl {
    private static final Pattern LIBPQ =
            Pattern.compile("postgres(?:ql)?://(?:(?<user>[^:@/]*)(?::(?<password>.*))?@)?(?<rest>[^@]+)");

    private PostgresUrl() {}

    static DataSource dataSource(String url) {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setApplicationName("ropewalk");
        source.setTcpKeepAlive(true);
        Matcher libpq = LIBPQ.matcher(url);
        try {
            source.setUrl(libpq.matches() ? "jdbc:postgresql://" + libpq.group("rest") : url);
            if (libpq.matches() && libpq.group("user") != null) {
                source.setUser(decoded(libpq.group("user")));
            }
            if (libpq.matches() && libpq.group("password") != null) {
                source.setPassword(decoded(libpq.group("password")));
            }
        } catch (IllegalArgumentException e) {
            throw Problem.invalid(
                    "The database's URL is not a PostgreSQL address.",
                    "Write it as postgresql://user:password@host:port/database, with a % in the password as %25.");
        }
        return source;
    }

    private static String decoded(String part) {
        return URLDecoder.decode(part.replace("+", "%2B"), UTF_8);
    }
}
