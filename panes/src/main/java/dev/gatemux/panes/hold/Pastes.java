package dev.gatemux.panes.hold;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.passage.Passage;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.policy.Verdict;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.hold.Backlog.Batch;
import dev.gatemux.panes.hold.Backlog.Form;
import dev.gatemux.panes.hold.line.Checkpoint;
import dev.gatemux.panes.hold.line.Fate;
import dev.gatemux.panes.hold.line.Keys;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks at a paste before a prompt gets it.
 *
 * <p>Without brackets its lines would run as they land, and its control characters act as keys, so
 * it is judged whole first. That only adds a check: each line is still held and logged when it is
 * entered, and is merely not asked about again.
 */
final class Pastes {
  private static final int MOST_JUDGED = 1 << 20;
  private static final int MOST_NAMED = 5;
  private static final int JOINER = 0x200D;

  private final Checkpoint checkpoint;
  private final Consumer<String> notice;
  private final Runnable free;
  private @Nullable Whole whole;

  /** {@code free} hears when input may move again. */
  Pastes(Checkpoint checkpoint, Consumer<String> notice, Runnable free) {
    this.checkpoint = checkpoint;
    this.notice = notice;
    this.free = free;
  }

  boolean busy() {
    return whole != null && (whole.weighing || checkpoint.awaited(whole));
  }

  /** Any input but an Enter ends a paste's approval, and Ctrl-C or Ctrl-U the doubt about one. */
  void saw(Batch input) {
    byte[] keys = input.bytes;
    if (keys.length > 0 && keys.length > Math.max(Keys.enterAt(keys, 0), Keys.focusAt(keys, 0))) {
      checkpoint.lastPaste().dropApproval();
    }
    if (keys.length == 1 && (keys[0] == Keys.CTRL_C || keys[0] == Keys.ERASE_TYPED.charAt(0))) {
      checkpoint.lastPaste().dropDoubt();
    }
  }

  /** Gives up the paste that is being judged, if there is one. */
  void discard() {
    if (whole != null) {
      whole.batch.at = whole.batch.bytes.length;
      whole = null;
    }
  }

  /**
   * Takes in a paste, which has to wait while this is {@link #busy}.
   *
   * @param draft what stands at the prompt already
   * @param stillThere whether the prompt is still the one that it was pasted at
   */
  void inspect(Batch batch, Request draft, boolean bracketed, BooleanSupplier stillThere) {
    String text =
        new String(batch.bytes, 0, Math.min(batch.bytes.length, MOST_JUDGED), UTF_8)
            .replace("\r\n", "\n")
            .replace('\r', '\n');
    String hidden = hidden(text);
    String doubt = hidden.isEmpty() ? null : "the paste holds hidden characters: " + hidden;
    boolean lines = text.strip().contains("\n");
    boolean acts = doubt != null && Keys.hasControls(batch.bytes);
    if (bracketed || !(lines || acts) || checkpoint.dryRun()) {
      if (doubt != null) {
        checkpoint.lastPaste().doubtNext(doubt);
        notice.accept("Careful: " + doubt);
      }
    } else if (batch.bytes.length > MOST_JUDGED) {
      batch.at = batch.bytes.length;
      batch.fate.complete(Fate.DECLINED);
      notice.accept("Paste dropped: this prompt would run it, and over 1 MB cannot be judged");
    } else {
      Request request = draft.with(draft.text() + text.stripTrailing(), batch.author);
      whole = new Whole(batch, request.withDoubt(doubt), stillThere);
      whole.begin();
    }
  }

  /** Turns a paste, or text to be placed, into the keys that carry it. */
  void asKeys(Batch batch, boolean bracketed) {
    boolean placed = batch.form == Form.PLACED;
    batch.form = Form.KEYS;
    if (placed && !Keys.hasControls(batch.bytes)) {
      return;
    }
    if (bracketed) {
      batch.bytes = Keys.bracket(batch.bytes);
    } else if (placed) {
      batch.at = batch.bytes.length;
      notice.accept("This prompt cannot take several lines without running them");
    }
  }

  /** Names the first few characters that a reader would not see. An emoji's joiner is seen. */
  private static String hidden(String text) {
    return text.codePoints()
        .filter(point -> (point < ' ' || point > '~') && point != '\n' && point != '\t')
        .distinct()
        .filter(point -> point != JOINER || joinsText(text))
        .mapToObj(Character::toString)
        .filter(character -> !Visible.text(character).equals(character))
        .limit(MOST_NAMED)
        .map(Visible::text)
        .collect(Collectors.joining(" "));
  }

  private static boolean joinsText(String text) {
    for (int at = text.indexOf(JOINER); at >= 0; at = text.indexOf(JOINER, at + 1)) {
      if (at + 1 == text.length() || !Character.isExtendedPictographic(text.codePointAt(at + 1))) {
        return true;
      }
    }
    return false;
  }

  private final class Whole implements Checkpoint.Outcomes {
    private final Batch batch;
    private final Request request;
    private final BooleanSupplier stillThere;
    private boolean weighing = true;

    Whole(Batch batch, Request request, BooleanSupplier stillThere) {
      this.batch = batch;
      this.request = request;
      this.stillThere = stillThere;
    }

    void begin() {
      checkpoint.weigh(
          request,
          decision -> {
            weighing = false;
            if (decision.verdict() == Verdict.RUN) {
              send();
            } else if (equals(whole)) {
              checkpoint.submit(request, this);
            }
          });
    }

    @Override
    public void released(Passage passage) {
      checkpoint.lastPaste().approve(request, passage.decision());
      send();
    }

    @Override
    public void refused() {
      discard();
      free.run();
    }

    private void send() {
      if (!stillThere.getAsBoolean()) {
        discard();
        batch.fate.complete(Fate.DECLINED);
        checkpoint.lastPaste().dropApproval();
        notice.accept("The prompt ended before that paste was sent");
      }
      whole = null;
      free.run();
    }
  }
}
