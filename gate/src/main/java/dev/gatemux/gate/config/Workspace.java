package dev.gatemux.gate.config;

import dev.gatemux.gate.policy.Profile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A session as a file describes it. An empty text means that the file does not say.
 *
 * @param floor the least profile of every line in the session; Personal for none
 */
public record Workspace(String name, Path folder, Profile floor, List<Window> windows) {
  /** The index of a window that takes the next free one. */
  public static final int NEXT_INDEX = -1;

  /** {@code layout} is a preset's name or a layout string. */
  public record Window(String name, int index, String layout, boolean focus, List<Pane> panes) {}

  /**
   * One pane.
   *
   * @param split where it goes, seen from the pane before it
   * @param percent how much of that pane it takes
   */
  public record Pane(
      String title, Path folder, Start start, @Nullable Side split, int percent, boolean focus) {
    public static final int HALF = 50;
  }

  /**
   * What is typed at a pane's first prompt.
   *
   * @param hostFolder a folder on the host
   * @param run a line to enter
   * @param type a line to leave at the prompt
   */
  public record Start(String host, String hostFolder, String run, String type) {
    public static final Start NOTHING = new Start("", "", "", "");
  }

  /** Where a new pane goes. */
  public enum Side {
    RIGHT,
    BELOW
  }

  public int paneCount() {
    return windows.stream().mapToInt(window -> window.panes().size()).sum();
  }

  /** Whether a text can follow {@code ssh} as its destination, and cannot be read as an option. */
  public static boolean isHost(String text) {
    return !text.isEmpty()
        && !text.startsWith("-")
        && text.chars().allMatch(c -> Character.isLetterOrDigit(c) || "._-@:%".indexOf(c) >= 0);
  }

  /** Whether typing a text presses no key but its characters. */
  public static boolean isTypable(String text) {
    return text.chars().noneMatch(Character::isISOControl);
  }
}
