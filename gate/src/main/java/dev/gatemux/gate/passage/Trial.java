package dev.gatemux.gate.passage;

import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Mode;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.risk.Language;
import org.jspecify.annotations.Nullable;

/**
 * A command to judge and the circumstances to judge it in, as a person spells them.
 *
 * @param profile in place of the user's; packs and floors still hold
 * @param host judges the command as typed inside a session on that host
 */
public record Trial(
    String command,
    @Nullable String profile,
    @Nullable String host,
    @Nullable String author,
    @Nullable String mode) {

  /** Where the command is judged: on the host, if there is one. */
  public Surroundings place(Surroundings here) {
    String name = host == null ? "" : Words.asSeen(host.substring(host.lastIndexOf('@') + 1));
    return name.isEmpty() ? here : Surroundings.remote(name);
  }

  /**
   * The request.
   *
   * @throws IllegalArgumentException for a word that names nothing
   */
  Request request(Profile own, Surroundings here) {
    Author by = author == null ? Author.TYPED : Words.parse(Author.values(), author, "an author");
    return Request.of(command, Language.BASH, by, place(here))
        .withMode(mode == null ? Mode.DEFAULT : Words.parse(Mode.values(), mode, "a mode"))
        .withFloor(profile == null ? own : Words.parse(Profile.values(), profile, "a profile"));
  }
}
