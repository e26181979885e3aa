package dev.gatemux.gate.passage;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Standing;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.risk.Language;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line that wants to run.
 *
 * @param use the call that {@code text} describes, if it is no shell line
 * @param surroundings those of a remote host make this a line in a remote session
 * @param hosts every host that the pane is connected through; the strictest floor holds
 * @param floor a floor of the caller's own; Personal for none
 * @param doubt why the caller is not sure of the line; the gate then asks, and says this
 */
public record Request(
    String text,
    Language language,
    Author author,
    Standing standing,
    @Nullable ToolUse use,
    Surroundings surroundings,
    List<Destination> hosts,
    Profile floor,
    @Nullable String doubt) {

  public static Request of(
      String text, Language language, Author author, Surroundings surroundings) {
    return new Request(
        text,
        language,
        author,
        Standing.NONE,
        null,
        surroundings,
        List.of(),
        Profile.PERSONAL,
        null);
  }

  /** An agent's call that is no shell line. */
  public static Request of(ToolUse use, Standing standing, Surroundings surroundings) {
    return new Request(
        use.text(),
        Language.BASH,
        Author.AGENT,
        standing,
        use,
        surroundings,
        List.of(),
        Profile.PERSONAL,
        null);
  }

  /** Another line at the same prompt. */
  public Request with(String text, Author author) {
    return new Request(text, language, author, standing, null, surroundings, hosts, floor, doubt);
  }

  public Request withHosts(List<Destination> hosts) {
    return new Request(
        text, language, author, standing, use, surroundings, List.copyOf(hosts), floor, doubt);
  }

  public Request withMode(Mode mode) {
    return withStanding(standing.withMode(mode));
  }

  public Request withStanding(Standing standing) {
    return new Request(text, language, author, standing, use, surroundings, hosts, floor, doubt);
  }

  public Request withFloor(Profile floor) {
    return new Request(text, language, author, standing, use, surroundings, hosts, floor, doubt);
  }

  public Request withDoubt(@Nullable String doubt) {
    return new Request(text, language, author, standing, use, surroundings, hosts, floor, doubt);
  }
}
