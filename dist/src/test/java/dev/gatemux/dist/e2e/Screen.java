package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.pty4j.PtyProcess;
import com.pty4j.PtyProcessBuilder;
import com.pty4j.WinSize;
import dev.gatemux.panes.vt.Capture;
import dev.gatemux.panes.vt.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A person's terminal: one program on a real pty, the keys they press and what they see. */
final class Screen implements AutoCloseable {
  static final String PREFIX = "\2";

  /** A dialog takes no answer until it has stood for 300 ms with no key pressed. */
  private static final Duration READING = Duration.ofMillis(450);

  private final PtyProcess process;
  private final Terminal terminal;

  Screen(List<String> command, Map<String, String> environment, Path folder, int cols, int rows)
      throws IOException {
    process =
        new PtyProcessBuilder(command.toArray(String[]::new))
            .setEnvironment(environment)
            .setDirectory(folder.toString())
            .setInitialColumns(cols)
            .setInitialRows(rows)
            .start();
    terminal =
        new Terminal(
            cols,
            rows,
            100,
            new Terminal.Listener() {
              @Override
              public void reply(byte[] bytes) {
                write(bytes);
              }
            });
    Thread.ofPlatform().daemon().start(this::read);
  }

  private void read() {
    byte[] chunk = new byte[8192];
    try {
      for (int count; (count = process.getInputStream().read(chunk)) >= 0; ) {
        synchronized (terminal) {
          terminal.feed(chunk, 0, count);
        }
      }
    } catch (IOException | UncheckedIOException closed) {
      // The program has ended.
    }
  }

  private void write(byte[] bytes) {
    try {
      process.getOutputStream().write(bytes);
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Screen type(String keys) {
    write(keys.getBytes(UTF_8));
    return this;
  }

  <T> T look(Function<Terminal, T> at) {
    synchronized (terminal) {
      return at.apply(terminal);
    }
  }

  String text() {
    return look(Capture::screen);
  }

  Screen awaitText(String... parts) {
    eventually().untilAsserted(() -> assertThat(text()).contains(parts));
    return this;
  }

  Screen awaitCount(String part, int count) {
    eventually()
        .untilAsserted(
            () -> {
              String text = text();
              int found = (text.length() - text.replace(part, "").length()) / part.length();
              assertThat(found).as("count of %s in%n%s", part, text).isEqualTo(count);
            });
    return this;
  }

  Screen awaitGone(String part) {
    eventually().untilAsserted(() -> assertThat(text()).doesNotContain(part));
    return this;
  }

  /** Waits until a dialog with this text has stood long enough to take keys, then presses them. */
  Screen answer(String dialog, String keys) {
    eventually().during(READING).untilAsserted(() -> assertThat(text()).contains(dialog));
    return type(keys);
  }

  void resize(int cols, int rows) {
    synchronized (terminal) {
      terminal.resize(cols, rows);
    }
    process.setWinSize(new WinSize(cols, rows));
  }

  ProcessHandle process() {
    return ProcessHandle.of(process.pid()).orElseThrow();
  }

  int awaitExit() {
    eventually().until(() -> !process.isAlive());
    return process.exitValue();
  }

  /** Closes the terminal's window, as a dropped connection does. */
  void hangUp() throws IOException {
    ((com.pty4j.unix.UnixPtyProcess) process).hangup();
    process.getOutputStream().close();
    process.getInputStream().close();
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      process.destroyForcibly();
    }
  }
}
