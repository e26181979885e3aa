package dev.gatemux.tui.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.policy.Author;
import dev.gatemux.panes.os.Alarm;
import dev.gatemux.panes.pane.Pane;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Options;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.vt.Colour;
import dev.gatemux.tui.copy.CopyMode;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.dialog.Guarded;
import dev.gatemux.tui.input.InputDecoder;
import dev.gatemux.tui.input.InputEvent;
import dev.gatemux.tui.input.Key;
import dev.gatemux.tui.input.KeyEncoder;
import dev.gatemux.tui.runbook.Sidebar;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sends one client's input where it belongs: to the dialog that takes keys, else to the key tables,
 * else to the focused pane, all within the call that brought the bytes. The gate's questions leave
 * the prefix alone, so that a person can go to another pane and look before they answer.
 */
final class Router {
  /** Output this soon after a key is taken for its answer, and drawn without waiting. */
  private static final long ECHO_NANOS = Duration.ofMillis(100).toNanos();

  /** Enter is answered in pieces: the new line, the output, the prompt. A flood is not an echo. */
  private static final int ECHOES_PER_KEY = 8;

  private final Views views;
  private final View view;
  private final Overlays overlays;
  private final Pointer pointer;
  private final InputDecoder decoder = new InputDecoder(this::route);
  private final Alarm incomplete;
  private final ByteArrayOutputStream typed = new ByteArrayOutputStream();
  private @Nullable List<InputEvent> behindAnswer;
  private @Nullable NextCommand nextCommand;
  private @Nullable Tile typedFor;
  private @Nullable Tile focused;
  private boolean terminalFocused = true;
  private int foreground = Colour.DEFAULT;
  private int background = Colour.DEFAULT;
  private long lastKey;
  private int echoes;
  private boolean prompting;

  Router(Views views, View view, Overlays overlays, Compositor compositor) {
    this.views = views;
    this.view = view;
    this.overlays = overlays;
    pointer = new Pointer(views, view, overlays, compositor);
    incomplete = new Alarm(views.loop(), this::stopWaiting);
  }

  void feed(byte[] bytes, int offset, int length) {
    incomplete.cancel();
    decoder.feed(bytes, offset, length);
    settle();
  }

  private void settle() {
    flush();
    if (decoder.waitMillis() >= 0 && !view.closed()) {
      decoder.escapeMillis(serverOptions().number(Option.ESCAPE_TIME));
      incomplete.ringIn(Duration.ofMillis(decoder.waitMillis()));
    }
  }

  private void stopWaiting() {
    decoder.timeOut();
    settle();
  }

  /** Whether what changes now is likely to be a key's doing. */
  boolean answersKey() {
    return views.nanoTime().getAsLong() - lastKey < ECHO_NANOS;
  }

  /** The prompt after a long command is Enter's answer too, however late. */
  boolean takeEcho() {
    boolean wasPrompting = prompting;
    prompting = view.active().pane().prompting();
    if (prompting && !wasPrompting) {
      awaitEchoes();
    }
    if (echoes == 0) {
      return false;
    }
    echoes--;
    return answersKey();
  }

  private void awaitEchoes() {
    lastKey = views.nanoTime().getAsLong();
    echoes = ECHOES_PER_KEY;
  }

  private void route(InputEvent event) {
    if (event instanceof InputEvent.Reply reply && reply.isStatus()) {
      view.answered();
      return;
    }
    if (!(event instanceof InputEvent.Reply)) {
      awaitEchoes();
    }
    if (behindAnswer != null) {
      behindAnswer.add(event);
      return;
    }
    if (!(event instanceof InputEvent.KeyPress press && press.key().isText())) {
      flush();
    }
    if (view.closed()) {
      return;
    }
    switch (event) {
      case InputEvent.KeyPress(Key key) -> key(key);
      case InputEvent.Paste(byte[] text) -> paste(text);
      case InputEvent.Mouse mouse -> pointer.take(mouse);
      case InputEvent.Focus(boolean gained) -> {
        terminalFocused = gained;
        followFocus();
      }
      case InputEvent.Reply reply -> learnColours(reply);
      case InputEvent.Unknown(byte[] bytes) -> {
        if (overlays.taker() == null) {
          type(bytes);
        }
      }
    }
  }

  private void key(Key key) {
    boolean numbers = overlays.showsNumbers();
    overlays.keyPressed();
    if (numbers && key.isText() && key.code() >= '0' && key.code() <= '9') {
      view.run("select-pane", "-t", ":." + key);
      return;
    }
    Dialog dialog = overlays.taker();
    if (dialog == null) {
      if (key.equals(Key.ENTER) || key.equals(Key.ctrl('j'))) {
        overlays.endWelcome();
      }
      Sidebar runbook = view.sidebars().listening();
      if (!bound(key) && (runbook == null || !runbook.key(key))) {
        type(KeyEncoder.key(key, view.active().keyModes()));
      }
    } else if (dialog instanceof Guarded question && leavesAlone(key) && bound(key)) {
      question.keyElsewhere();
    } else if (dialog instanceof Guarded && key.has(Key.META)) {
      // Esc and the first key of the next command, if they come together, read as one Meta key.
      route(new InputEvent.KeyPress(Key.ESCAPE));
      route(new InputEvent.KeyPress(new Key(key.code(), key.modifiers() & ~Key.META)));
    } else if (dialog instanceof Guarded notice && !view.readOnly() && overlays.isRefusal(notice)) {
      atRefusal(notice, key);
    } else if (!(dialog instanceof Guarded && view.readOnly())) {
      overlays.use(dialog, () -> dialog.key(key.toString()));
      if (dialog.closed()) {
        letAnswerAct();
      }
    }
  }

  private void atRefusal(Guarded notice, Key key) {
    if (nextCommand == null || !nextCommand.isAt(notice)) {
      nextCommand = new NextCommand(views, overlays, notice);
    }
    List<Key> command = nextCommand.take(key);
    if (notice.closed()) {
      nextCommand = null;
      letAnswerAct();
      command.forEach(each -> route(new InputEvent.KeyPress(each)));
    }
  }

  /**
   * A verb acts on a prompt's answer in the loop's next turn. Keys that came in the same read wait
   * for that, or {@code x y} and then {@code o} would close the wrong pane.
   */
  private void letAnswerAct() {
    List<InputEvent> events = new ArrayList<>();
    behindAnswer = events;
    views
        .loop()
        .execute(
            () -> {
              behindAnswer = null;
              events.forEach(this::route);
              flush();
            });
  }

  /** Whether a key may be a binding while a question stands. Its answers never are. */
  private boolean leavesAlone(Key key) {
    var options = view.session().options();
    String name = key.toString();
    return !views.verbs().keyTable(view).equals(KeyNames.ROOT)
        || name.equals(options.text(Option.PREFIX))
        || name.equals(options.text(Option.PREFIX2))
        || ((key.has(Key.META) || key.has(Key.CTRL)) && !key.equals(Key.ctrl('c')));
  }

  private boolean bound(Key key) {
    if (!views.verbs().press(view, key)) {
      return false;
    }
    flush();
    if (!view.closed() && !views.verbs().keyTable(view).equals(KeyNames.ROOT)) {
      overlays.hintAfterPause();
    }
    return true;
  }

  private void paste(byte[] text) {
    overlays.keyPressed();
    Dialog dialog = overlays.taker();
    CopyMode copyMode = views.verbs().copyMode(view.active());
    Sidebar runbook = view.sidebars().listening();
    if (dialog instanceof Guarded notice
        && notice.read()
        && !view.readOnly()
        && overlays.isRefusal(notice)) {
      overlays.use(notice, notice::cancel);
      letAnswerAct();
      route(new InputEvent.Paste(text));
    } else if (dialog != null) {
      overlays.use(dialog, () -> dialog.paste(new String(text, UTF_8)));
    } else if (copyMode != null) {
      copyMode.paste(new String(text, UTF_8));
      view.redraw(true);
    } else if (takesInput() && (runbook == null || !runbook.paste(new String(text, UTF_8)))) {
      var _ = view.active().paste(text, Author.TYPED);
    }
  }

  /** Text that came in one read goes to its pane in one write. */
  private void type(byte[] bytes) {
    if (takesInput()) {
      if (!view.active().equals(typedFor)) {
        flush();
      }
      typedFor = view.active();
      typed.writeBytes(bytes);
    }
  }

  private boolean takesInput() {
    return !view.readOnly() && !view.active().inputOff();
  }

  private void flush() {
    Tile tile = typedFor;
    if (tile != null) {
      byte[] bytes = typed.toByteArray();
      typedFor = null;
      typed.reset();
      var _ = tile.input(bytes, Author.TYPED);
    }
  }

  /** Tells programs that asked when their pane, or the whole terminal, gains or loses the focus. */
  void followFocus() {
    Tile now = terminalFocused && !view.closed() ? view.active() : null;
    Tile before = focused;
    if (now == null ? before != null : !now.equals(before)) {
      focused = now;
      tellFocus(before, false);
      tellFocus(now, true);
      shareColours();
    }
  }

  private void tellFocus(@Nullable Tile tile, boolean gained) {
    if (tile != null && !view.readOnly() && serverOptions().flag(Option.FOCUS_EVENTS)) {
      Pane pane = tile.pane();
      byte[] bytes = KeyEncoder.focus(gained, pane.terminal().modes());
      if (bytes.length > 0 && pane.question().isEmpty()) {
        var _ = pane.input(bytes, Author.TYPED);
      }
    }
  }

  private Options serverOptions() {
    return views.sessions().options(Option.Scope.SERVER);
  }

  private void learnColours(InputEvent.Reply reply) {
    foreground = reply.foreground() == Colour.DEFAULT ? foreground : reply.foreground();
    background = reply.background() == Colour.DEFAULT ? background : reply.background();
    shareColours();
  }

  /** Programs ask for the terminal's colours to choose a light or a dark scheme. */
  private void shareColours() {
    if (foreground != Colour.DEFAULT && background != Colour.DEFAULT) {
      for (Tile tile : view.session().tiles()) {
        tile.pane().terminal().defaultColours(foreground, background);
      }
    }
  }

  void close() {
    incomplete.cancel();
    flush();
    followFocus();
  }
}
