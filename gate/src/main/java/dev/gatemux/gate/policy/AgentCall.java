package dev.gatemux.gate.policy;

import org.jspecify.annotations.Nullable;

/**
 * What a decision says about an agent's step, besides its verdict.
 *
 * @param tool what {@code a} adds to {@link Standing#trusted}
 * @param why what gave the step its class, in a few words
 * @param key what {@code r} adds to {@link Standing#rejected}. It is a digest, so a stored one
 *     gives away no secret of the command
 * @param enterApproves whether Enter answers yes; otherwise it does nothing
 * @param trustable whether to offer {@code a}
 * @param unasked how the step runs if no check asks: {@code trusted}, or its mode's word
 */
public record AgentCall(
    String agent,
    @Nullable String project,
    String tool,
    ToolClass toolClass,
    String why,
    String key,
    boolean enterApproves,
    boolean trustable,
    String unasked) {}
