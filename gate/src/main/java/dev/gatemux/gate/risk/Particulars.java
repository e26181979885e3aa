package dev.gatemux.gate.risk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the classifier met that changes no tier, but matters to the rules for agents.
 *
 * @param substitutes whether the line itself holds a command substitution
 * @param detours local paths with {@code ..} or a last slash, as written; after a link they lead
 *     elsewhere than the tidied {@link Target} says
 * @param devices the terminals, descriptors and kernel settings that it writes to
 */
public record Particulars(
    boolean substitutes, List<String> detours, List<String> devices, List<Code> code) {

  public static final Particulars NONE = new Particulars(false, List.of(), List.of(), List.of());

  /** A program in a language other than the shell's, such as a one-liner. */
  public record Code(String text, @Nullable String folder, boolean local) {}
}
