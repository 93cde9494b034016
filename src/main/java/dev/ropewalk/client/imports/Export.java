package dev.ropewalk.client.imports;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One line of {@code ropewalk export}, which is an item as the hub takes it, and little more. */
final class Export {
    /** The field that names the project it came from. */
    static final String MARK = "ropewalk";

    private Export() {}

    static void read(String where, ObjectNode line, Gathered into) {
        into.cameFrom(where, line.remove(MARK).asString(""));
        String id = line.path("id").asString("");
        JsonNode history = line.remove("history");
        if (history != null && !history.isEmpty()) {
            into.tally("Imported without their history of claims and reviews, which stays in the file", id);
        }
        if (Words.standing(line.path("status").asString("")) == Words.Standing.BEGUN) {
            into.tally(Gathered.BEGUN, id);
        }
        if (!line.has("aliases") || line.path("aliases").isArray()) {
            line.withArrayProperty("aliases").add(id);
        }
        into.add(where, line);
    }
}
