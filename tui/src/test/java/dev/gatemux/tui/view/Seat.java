package dev.gatemux.tui.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.os.RunningLoop;
import dev.gatemux.panes.vt.Style;
import dev.gatemux.panes.vt.Terminal;
import dev.gatemux.tui.dialog.Dialog;
import dev.gatemux.tui.frame.Frame;
import dev.gatemux.tui.widget.Drawn;
import java.util.function.Function;

/** A client's terminal. It takes a frame only when its view asks, as the server does. */
final class Seat implements View.Link {
  private final RunningLoop loop;
  private final Terminal terminal;
  private final StringBuilder sent = new StringBuilder();
  private View view;
  private boolean due;

  Seat(RunningLoop loop, int cols, int rows) {
    this.loop = loop;
    terminal = new Terminal(cols, rows, 0);
  }

  void attach(Function<View.Link, View> opener) {
    view = opener.apply(this);
  }

  void welcome() {
    loop.run(view::welcome);
  }

  void open(Dialog dialog) {
    loop.run(() -> view.open(dialog));
  }

  @Override
  public void redraw(boolean urgent) {
    if (!due) {
      due = true;
      loop.loop().execute(this::takeFrame);
    }
  }

  @Override
  public void detached(String why) {
    terminal.reset();
  }

  private byte[] takeFrame() {
    due = false;
    byte[] frame = view.frame(Extent.ALL);
    terminal.feed(frame, 0, frame.length);
    sent.append(new String(frame, UTF_8));
    return frame;
  }

  byte[] nextFrame() {
    return loop.get(this::takeFrame);
  }

  String sent() {
    return loop.get(sent::toString);
  }

  void type(String keys) {
    byte[] bytes = keys.getBytes(UTF_8);
    loop.run(() -> view.input(bytes, 0, bytes.length));
  }

  void mouse(int code, int x, int y, char end) {
    type("\033[<" + code + ";" + (x + 1) + ";" + (y + 1) + end);
  }

  void drag(int x, int y, int toX, int toY) {
    mouse(0, x, y, 'M');
    mouse(32, toX, toY, 'M');
    mouse(0, toX, toY, 'm');
  }

  void click(String text) {
    sees(text);
    Area at = find(text);
    mouse(0, at.x(), at.y(), 'M');
    mouse(0, at.x(), at.y(), 'm');
  }

  void resize(int cols, int rows) {
    loop.run(
        () -> {
          terminal.resize(cols, rows);
          view.resize(cols, rows);
        });
  }

  String text() {
    return drawn().text();
  }

  Area find(String text) {
    return drawn().find(text);
  }

  Style styleOf(String text) {
    return drawn().styleOf(text);
  }

  void sees(String... texts) {
    Stage.waiting().untilAsserted(() -> assertThat(text()).contains(texts));
  }

  void loses(String... texts) {
    Stage.waiting().untilAsserted(() -> assertThat(text()).doesNotContain(texts));
  }

  private Drawn drawn() {
    return loop.get(
        () -> {
          Frame frame = new Frame(terminal.cols(), terminal.rows());
          frame.blit(terminal, 0, 0, terminal.cols(), terminal.rows());
          return new Drawn(frame);
        });
  }
}
