package dev.gatemux.tui.dialog;

import dev.gatemux.tui.widget.Ink;
import dev.gatemux.tui.widget.Line;
import java.time.Duration;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A dialog that only a deliberate answer closes. Esc and Ctrl-C count at once. Any other key or a
 * click counts only after the dialog has stood on screen, with the focus, for {@link #PAUSE} with
 * no key pressed, so what was typed ahead never answers it. A paste never counts, and starts the
 * pause again.
 */
public abstract class Guarded extends Dialog {
  public static final Duration PAUSE = Duration.ofMillis(300);

  private final Pause pause;
  private @Nullable Field field;
  private boolean ignoredInput;
  private boolean strayed;

  Guarded(LongSupplier nanoTime) {
    pause = new Pause(nanoTime);
  }

  abstract void onDeliberateKey(String key);

  /** Says, as each frame is made, whether that frame shows it as the taker of keys. */
  public final void shown(boolean withFocus) {
    if (pause.shown(withFocus)) {
      changed();
    }
  }

  /** Whether it has stood long enough to be read, so that input now is not typed ahead. */
  public final boolean read() {
    return pause.over();
  }

  public final boolean scrollable() {
    return !scroll.position().isEmpty();
  }

  /** Notes a key that went elsewhere, such as the prefix. */
  public final void keyElsewhere() {
    pause.press();
  }

  @Override
  final void onKey(String key) {
    if (cancels(key) && field != null) {
      closeField();
    } else if (cancels(key)) {
      cancel();
    } else if (counts()) {
      onDeliberateKey(key);
    } else if (strayed && key.equals("Enter")) {
      onStrayEnter();
    }
  }

  /** The end of a command that was typed at the dialog by mistake. */
  void onStrayEnter() {
    cancel();
  }

  /** Gives keys and pastes to a field until Enter, or until Esc goes back to the choices. */
  final void openField(Field opened) {
    field = opened;
  }

  final void closeField() {
    field = null;
  }

  final @Nullable Field field() {
    return field;
  }

  /**
   * Takes a key that is no choice. Ctrl-U gives the line up, as at a prompt. A key that means
   * nothing probably starts a command, whose later letters must not be taken for choices, so the
   * pause starts again.
   */
  final void otherKey(String key) {
    if (key.equals("C-u")) {
      cancel();
    } else if (!scrolls(key)) {
      strayed = true;
      pause.restart();
    }
  }

  @Override
  final void onPaste(String text) {
    if (field == null) {
      ignoredInput = true;
      pause.restart();
    } else {
      field.insert(text);
    }
  }

  @Override
  public final void click(Runnable button) {
    if (pause.press()) {
      super.click(button);
    }
  }

  final boolean focused() {
    return pause.focused();
  }

  /** Tells a person why their key did nothing. */
  String remark() {
    return ignoredInput ? Pause.IGNORED : scroll.position();
  }

  /** A choice, which a click takes too. */
  static Line button(String key, String label, Runnable action) {
    return Line.of(key, Ink.KEY).add(" " + label).onClick(action);
  }

  /** The choice that Enter takes. */
  static Line defaultButton(String label, Runnable action) {
    return defaultButton("Esc", label, action);
  }

  static Line defaultButton(String key, String label, Runnable action) {
    return Line.of(key, Ink.KEY).add(" ").add(" " + label + " ", Ink.SELECTED).onClick(action);
  }

  private boolean counts() {
    ignoredInput = !pause.press();
    return !ignoredInput;
  }
}
