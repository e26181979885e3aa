package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.audit.Json;
import dev.gatemux.dist.forward.ForwardedLog;
import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.risk.Visible;
import dev.gatemux.panes.os.Descriptor;
import dev.gatemux.panes.os.Tty;
import dev.gatemux.tui.input.Key;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.function.Supplier;

/** What an offline command has of the process around it. All its text is UTF-8. */
final class Console {
  private final Map<String, String> environment;
  private final Supplier<Folders> folders;
  private final Path folder;
  private final InputStream in;
  private final OutputStream bytes;
  private final PrintWriter out;
  private final PrintWriter err;

  Console(
      Map<String, String> environment,
      Supplier<Folders> folders,
      Path folder,
      InputStream in,
      OutputStream out,
      OutputStream err) {
    this.environment = environment;
    this.folders = folders;
    this.folder = folder;
    this.in = in;
    this.bytes = out;
    this.out = new PrintWriter(out, false, UTF_8);
    this.err = new PrintWriter(err, false, UTF_8);
  }

  Map<String, String> environment() {
    return environment;
  }

  Folders folders() {
    return folders.get();
  }

  Settings settings() {
    return Settings.load(folders(), Key::isName);
  }

  Path folder() {
    return folder;
  }

  BufferedReader in() {
    return new BufferedReader(new InputStreamReader(in, UTF_8), 1 << 16);
  }

  PrintWriter out() {
    return out;
  }

  OutputStream bytes() {
    return bytes;
  }

  PrintWriter err() {
    return err;
  }

  JsonGenerator json() throws IOException {
    return Json.writer(bytes);
  }

  /** Prints the whole output of a command that succeeded, and returns its exit code. */
  int print(String text) {
    out.print(text);
    return 0;
  }

  /** Prints a line that holds text from commands or files. */
  void line(String text) {
    out.println(Visible.text(text));
  }

  /** The audit log, for writing. */
  ForwardedLog log() {
    return new ForwardedLog(folders().state(), settings().forwards(), this::complain);
  }

  /** Logs an edit of the config. A log that cannot be written does not undo the edit. */
  void changed(String what) {
    try (ForwardedLog log = log()) {
      Profile profile = settings().effectiveProfile();
      log.append(Row.change(Instant.now(), what, Outcome.RAN, Author.SCRIPT, profile), false);
    } catch (IOException | ConfigException e) {
      complain("the change is saved, but not logged: " + e.getMessage());
    }
  }

  void complain(String text) {
    err.println("gatemux: " + Visible.text(text));
  }

  /** Whether the output goes straight to a terminal that may show colour. */
  boolean colours() {
    return bytes instanceof PrintStream
        && environment.getOrDefault("NO_COLOR", "").isEmpty()
        && new Tty(new Descriptor(1)).isTerminal();
  }

  /** The width of the terminal that the output goes straight to; 0 if there is none. */
  int cols() {
    Tty tty = bytes instanceof PrintStream ? new Tty(new Descriptor(1)) : null;
    return tty != null && tty.isTerminal() ? tty.size().cols() : 0;
  }

  /** Whether whoever read the output has gone, as {@code head} does. */
  boolean readerLeft() {
    return bytes instanceof PrintStream stream && stream.checkError();
  }

  void flush() {
    out.flush();
    err.flush();
  }
}
