package dev.ropewalk.cli.hosts;

import dev.ropewalk.core.Problem;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A host's list of servers. Every edit is read back, and refused unless our entry is all that it changed. */
final class HostConfig {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Host host;
    private final ConfigSyntax syntax;
    private final Edit unchanged;
    private final String mark;
    private final String text;
    private final JsonNode settings;

    HostConfig(Host host, Path file) {
        this.host = host;
        this.syntax = host.syntax();
        this.unchanged = Edit.of(file);
        this.mark = unchanged.before().startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        this.text = unchanged.before().substring(mark.length());
        try {
            this.settings = syntax.parse(text);
        } catch (JacksonException e) {
            // The parser's own words can quote the file, which holds other servers' secrets.
            throw refused(
                    e.getLocation() == null
                            ? "cannot be parsed"
                            : "cannot be parsed at line " + e.getLocation().getLineNr());
        }
        if (!settings.isObject()
                || (settings.has(syntax.servers())
                        && !settings.path(syntax.servers()).isObject())) {
            throw refused("does not hold `" + syntax.servers() + "` as an object inside an object");
        }
    }

    Optional<ServerEntry> entry() {
        return ours(settings).asOptional().map(entry -> ServerEntry.read(host, entry));
    }

    Edit add(ServerEntry entry) {
        ObjectNode wanted = entry.writtenFor(host);
        JsonNode present = ours(settings);
        if (present.isMissingNode()) {
            return checked(before -> syntax.with(before, wanted, text.contains("\r\n") ? "\r\n" : "\n"), wanted);
        }
        // The host or its user may have added settings of their own, such as approvals.
        if (wanted.propertyStream().allMatch(field -> field.getValue().equals(present.path(field.getKey())))) {
            return unchanged;
        }
        throw Problem.conflict(
                "entry_conflict",
                unchanged.file() + " already has a different server named " + Host.NAME + ".",
                "Nothing was changed. To replace it, run this command with --remove first, or delete the entry.");
    }

    Edit remove() {
        ServerEntry present = entry().orElse(null);
        if (present == null) {
            return unchanged;
        }
        if (!present.looksLikeOurs()) {
            throw Problem.conflict(
                    "entry_conflict",
                    "The server named " + Host.NAME + " in " + unchanged.file() + " was not set up by this command.",
                    "Nothing was changed. Delete the entry yourself if you no longer need it.");
        }
        return checked(syntax::without, ours(syntax.parse("")));
    }

    private Edit checked(UnaryOperator<String> change, JsonNode expected) {
        try {
            String changed = change.apply(text);
            JsonNode after = syntax.parse(changed);
            if (ours(after).equals(expected) && others(after).equals(others(settings))) {
                return unchanged.to(mark + changed);
            }
        } catch (JacksonException _) {
            // Such as a TOML file that lists its servers inline, where no table can be added.
        }
        throw refused("lists its servers in a form that cannot be edited safely");
    }

    private JsonNode ours(JsonNode all) {
        return all.path(syntax.servers()).path(Host.NAME);
    }

    private JsonNode others(JsonNode all) {
        JsonNode copy = all.deepCopy();
        copy.withObjectProperty(syntax.servers()).remove(Host.NAME);
        return copy;
    }

    private Problem refused(String fault) {
        return Problem.invalid(
                unchanged.file() + " " + fault + ".", "Nothing was changed. Mend the file and run this again.");
    }
}
