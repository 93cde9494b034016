package dev.ropewalk.core;

/** The input of an operation that takes no arguments. */
public record Nothing() {}
