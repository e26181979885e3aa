package dev.gatemux.gate.shell;

import org.jspecify.annotations.Nullable;

/**
 * {@code name=value}, {@code name+=value} or {@code name[index]=value} before a command. An array's
 * value is a word of one {@link Part.Array}. After {@code export}, {@code local} and their kin such
 * text is an ordinary argument, whose last part may be an array.
 */
public record Assignment(
    String name, @Nullable Word index, boolean appends, Word value, int start, int end)
    implements Node {}
