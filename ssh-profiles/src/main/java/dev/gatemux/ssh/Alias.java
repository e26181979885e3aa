package dev.gatemux.ssh;

/** One of a host's names, and in a few words how it is known to be one. */
public record Alias(String name, String why) {}
