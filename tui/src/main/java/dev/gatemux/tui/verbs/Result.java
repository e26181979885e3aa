package dev.gatemux.tui.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletableFuture;

/** What a command line prints, and its exit code. */
public final class Result {
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final StringBuilder errors = new StringBuilder();
  private final CompletableFuture<Void> abandoned = new CompletableFuture<>();
  private int exit;

  Result() {}

  public int exit() {
    return exit;
  }

  /** Standard output, which a paste buffer can make binary. */
  public byte[] output() {
    return output.toByteArray();
  }

  public String text() {
    return output.toString(UTF_8);
  }

  /** Standard error: whole lines, or nothing. */
  public String errors() {
    return errors.toString();
  }

  void write(byte[] bytes) {
    output.writeBytes(bytes);
  }

  void warn(String line) {
    errors.append(line).append('\n');
  }

  /** Of several failures the highest code stays, so that a block is not hidden by a later slip. */
  void exit(int code) {
    exit = Math.max(exit, code);
  }

  /** Completes if the caller goes away before the end. */
  CompletableFuture<Void> abandoned() {
    return abandoned;
  }
}
