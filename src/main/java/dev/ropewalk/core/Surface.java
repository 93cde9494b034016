package dev.ropewalk.core;

/** The way by which a call reached the hub. */
public enum Surface {
    MCP,
    REST,
    GIT,
    INSPECTOR
}
