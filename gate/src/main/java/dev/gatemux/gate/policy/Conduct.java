package dev.gatemux.gate.policy;

import org.jspecify.annotations.Nullable;

/**
 * What an agent's step would do, whatever its mode.
 *
 * @param why what gave it its class, in a few words
 * @param subject the step in a spelling that stays the same when it is tried again
 * @param changes whether it does more than read
 * @param withheld why it is refused as a read of a protected file, if it is
 * @param barred why no agent may do it, if none may
 * @param doubt why its files could not be looked at, if they could not
 */
public record Conduct(
    String tool,
    ToolClass toolClass,
    String why,
    String subject,
    boolean changes,
    @Nullable String withheld,
    @Nullable String barred,
    @Nullable String doubt) {}
