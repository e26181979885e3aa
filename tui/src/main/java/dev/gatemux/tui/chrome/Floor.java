package dev.gatemux.tui.chrome;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Tint;
import dev.gatemux.tui.widget.Hue;
import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Labels;
import dev.gatemux.tui.widget.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A host's or a context's floor, as chrome shows it.
 *
 * @param clearKey set when gatemux cannot tell whether the pane is still on that host
 */
public record Floor(String label, Tint tint, Profile profile, @Nullable String clearKey) {
  public Line pill() {
    return Labels.floor(clearKey == null ? label : label + "?", tint);
  }

  /** What the ring says, in the fullest wording that fits; nothing if none does. */
  Line help(int cols) {
    for (String wording : wordings()) {
      Line line = Line.of(" " + wording + " ", Ink.of(Hue.of(tint)));
      if (line.width() <= cols) {
        return line;
      }
    }
    return new Line();
  }

  private List<String> wordings() {
    if (clearKey != null) {
      return List.of("may have left this host · " + clearKey + " clears", clearKey + " clears");
    }
    return List.of(
        "gate raised to " + profile.title() + " until the session ends",
        "gate raised until the session ends",
        "gate raised until session ends",
        "gate raised");
  }
}
