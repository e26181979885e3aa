package dev.gatemux.tui.verbs;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/**
 * The one place where verbs start a process that has no pane, and where they do whatever else could
 * block the server's thread. A command must have passed {@link Clearance} before it comes here.
 */
final class Jobs {
  static final String SHELL = "/bin/sh";

  /** Output past this is read and dropped. */
  private static final int MAX_OUTPUT = 16 << 20;

  /** A line for {@link #SHELL}, and where it runs. */
  record Job(String command, Path folder, Map<String, String> variables) {}

  /** What a job does with its standard input, which is closed afterwards. */
  interface Feeder {
    void feed(OutputStream input) throws IOException, InterruptedException;
  }

  /** How a job ended, and its standard output. */
  record Ending(int status, byte[] output) {}

  private Jobs() {}

  /** Runs a job that has no input, keeping its output. */
  static CompletableFuture<Ending> capture(Job job) {
    return offLoop(
        () -> {
          Process process = start(job, Redirect.PIPE);
          process.getOutputStream().close();
          try (InputStream output = process.getInputStream()) {
            byte[] kept = output.readNBytes(MAX_OUTPUT);
            output.transferTo(OutputStream.nullOutputStream());
            return new Ending(process.waitFor(), kept);
          }
        });
  }

  /** Runs a job for its exit code, dropping its output. */
  static CompletableFuture<Integer> feed(Job job, Feeder feeder) {
    return offLoop(
        () -> {
          Process process = start(job, Redirect.DISCARD);
          // A job need not read all that it is offered, so a failure to feed it means nothing.
          var _ =
              offLoop(
                  () -> {
                    try (OutputStream input = process.getOutputStream()) {
                      feeder.feed(input);
                      return true;
                    }
                  });
          return process.waitFor();
        });
  }

  /** Each piece of work has a thread of its own, as a FIFO or a command can block for ever. */
  static <T> CompletableFuture<T> offLoop(Callable<T> work) {
    var result = new CompletableFuture<T>();
    Thread.ofPlatform()
        .daemon()
        .name("job")
        .start(
            () -> {
              try {
                result.complete(work.call());
              } catch (Exception e) {
                result.completeExceptionally(e);
              }
            });
    return result;
  }

  private static Process start(Job job, Redirect output) throws IOException {
    var builder = new ProcessBuilder(SHELL, "-c", job.command());
    builder.environment().clear();
    builder.environment().putAll(job.variables());
    return builder
        .directory(job.folder().toFile())
        .redirectOutput(output)
        .redirectError(Redirect.DISCARD)
        .start();
  }
}
