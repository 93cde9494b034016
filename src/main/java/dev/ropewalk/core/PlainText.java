package dev.ropewalk.core;

/** A result that MCP sends as compact text, because that costs a model fewer tokens than its JSON. */
public interface PlainText {
    String asPlainText();
}
