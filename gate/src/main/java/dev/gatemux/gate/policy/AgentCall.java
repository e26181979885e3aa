package dev.gatemux.gate.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a decision says about an agent's step, besides its verdict.
 *
 * @param tool what {@code a} adds to {@link Standing#trusted}
 * @param why what gave the step its class, in a few words
 * @param subject the step in a spelling that stays the same when it is tried again
 * @param enterApproves whether Enter answers yes; otherwise it does nothing
 * @param trustable whether to offer {@code a}
 * @param unasked how the step runs if no check asks: {@code trusted}, its mode's word, or for a
 *     hook {@code left-to-agent}
 */
public record AgentCall(
    String agent,
    @Nullable String project,
    String tool,
    ToolClass toolClass,
    String why,
    String subject,
    boolean enterApproves,
    boolean trustable,
    String unasked) {

  /**
   * What {@code r} adds to {@link Standing#rejected}. It is a digest, so a stored one gives away no
   * secret of the command.
   */
  public String key() {
    return key(subject);
  }

  static String key(String subject) {
    return UUID.nameUUIDFromBytes(subject.getBytes(UTF_8)).toString();
  }
}
