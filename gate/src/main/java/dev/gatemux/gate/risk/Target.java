package dev.gatemux.gate.risk;

import org.jspecify.annotations.Nullable;

/**
 * A path that a command acts on.
 *
 * @param path absolute and normalised where the folder is known, else relative; a home that cannot
 *     be seen is {@code ~}, and a part that cannot be seen stays as typed ({@code $DIR/cache})
 * @param host the machine or container that holds it, or null for this machine
 * @param known false if some part of the path cannot be seen
 * @param glob whether the shell would expand the wildcards in it
 */
public record Target(String path, @Nullable String host, boolean known, boolean glob) {}
