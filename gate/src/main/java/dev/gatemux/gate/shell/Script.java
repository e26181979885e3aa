package dev.gatemux.gate.shell;

import java.util.List;

/** Commands that run one after another: a whole text, or the body of something. May be empty. */
public record Script(List<Command> commands, int start, int end) implements Node {}
