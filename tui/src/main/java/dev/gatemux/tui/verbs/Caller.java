package dev.gatemux.tui.verbs;

/** Whoever asks for a verb: a program on the command line, or a person at an attached client. */
public sealed interface Caller permits CommandLine, Viewer {}
