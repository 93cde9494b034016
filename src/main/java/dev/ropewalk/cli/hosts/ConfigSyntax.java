package dev.ropewalk.cli.hosts;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Adds our entry to the text of a host's file, or takes it out, and leaves every other character where it is. */
sealed interface ConfigSyntax permits JsonConfig, TomlConfig {
    /** The top-level name under which the host lists its servers. */
    String servers();

    JsonNode parse(String text);

    /** The text with the entry, whose lines end in {@code eol}. */
    String with(String text, ObjectNode entry, String eol);

    String without(String text);
}
