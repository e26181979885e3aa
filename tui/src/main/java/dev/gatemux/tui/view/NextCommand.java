package dev.gatemux.tui.view;

import dev.gatemux.panes.os.Alarm;
import dev.gatemux.tui.dialog.Guarded;
import dev.gatemux.tui.input.Key;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells the next command from an answer, when either is typed at the notice of a block. The notice
 * holds nothing, so a command closes it and goes to the pane whole.
 *
 * <p>A command may start with a choice's letter, and a hand that is used to confirmations types
 * {@code y} or {@code yes}, which must not reach a shell. So keys are remembered until they can be
 * no answer, and a choice that would close the notice first waits to see whether more follows. A
 * line that was begun before the notice could be read stays typed ahead, and is dropped.
 */
final class NextCommand {
  private static final String ANSWERS = "ybtpnqu";
  private static final String ANSWERS_ALONE = "ld";
  private static final String CLOSING = "nqu";
  private static final Duration NEXT_LETTER = Duration.ofMillis(300);
  private static final long NEXT_WORD_NANOS = Duration.ofSeconds(1).toNanos();

  private final Views views;
  private final Overlays overlays;
  private final Guarded notice;
  private final Alarm nothingFollowed;
  private final StringBuilder typed = new StringBuilder();
  private final List<Key> waiting = new ArrayList<>();
  private boolean typedAhead;
  private long lastKey;

  NextCommand(Views views, Overlays overlays, Guarded notice) {
    this.views = views;
    this.overlays = overlays;
    this.notice = notice;
    nothingFollowed = new Alarm(views.loop(), this::answer);
  }

  boolean isAt(Guarded dialog) {
    return notice.equals(dialog);
  }

  /** Takes a key, and returns those that the pane should get now that the notice has closed. */
  List<Key> take(Key key) {
    nothingFollowed.cancel();
    if (!key.isText()) {
      answer();
      typed.setLength(0);
      if (notice.closed() || (key.equals(Key.UP) && notice.read() && !notice.scrollable())) {
        return close(List.of(key));
      }
      waiting.add(key);
      answer();
      return List.of();
    }
    remember(key);
    if (!typedAhead && !couldBeAnswers()) {
      return close(typed.codePoints().mapToObj(Key::of).toList());
    }
    waiting.add(key);
    if (!typedAhead && CLOSING.indexOf(waiting.getFirst().code()) >= 0) {
      nothingFollowed.ringIn(NEXT_LETTER);
    } else {
      answer();
    }
    return List.of();
  }

  private void remember(Key key) {
    long now = views.nanoTime().getAsLong();
    if (typed.isEmpty() || (now - lastKey >= NEXT_WORD_NANOS && couldBeAnswers())) {
      typed.setLength(0);
      typedAhead = !notice.read();
    }
    lastKey = now;
    typed.appendCodePoint(key.code());
  }

  private boolean couldBeAnswers() {
    String letters = typed.toString().replace("yes", "").replace("ye", "");
    String answers = typed.length() == 1 ? ANSWERS + ANSWERS_ALONE : ANSWERS;
    return letters.chars().allMatch(letter -> answers.indexOf(letter) >= 0);
  }

  private void answer() {
    for (Key key : waiting) {
      if (!notice.closed()) {
        overlays.use(notice, () -> notice.key(key.toString()));
      }
    }
    waiting.clear();
  }

  private List<Key> close(List<Key> keys) {
    if (!notice.closed()) {
      overlays.use(notice, notice::cancel);
    }
    return keys;
  }
}
