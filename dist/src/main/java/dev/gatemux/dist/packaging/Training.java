package dev.gatemux.dist.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.pty4j.PtyProcessBuilder;
import dev.gatemux.panes.os.Abi;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Makes the start-up caches by using the packaged program for a few seconds, in a scratch home,
 * while its runtime records which classes and methods matter.
 *
 * <p>The caches are only a gain in speed. Where the rehearsal cannot finish, as under a system
 * policy that asks about its commands, the build says so and the program runs without them.
 */
final class Training {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private static final String JAR = "-jar \"$lib/gatemux.jar\"";

  private static final int JUDGED_LINES = 12_000;

  /** Enough for all that an Enter runs to be compiled, and so to be compiled at every start. */
  private static final int ENTERED_LINES = 200;

  private static final String TERMINALS_ANSWER = "\033[0n";

  /** What counts as hot must not depend on how busy the build's machine is. */
  private static final String RECORDING =
      "-XX:Tier0InvokeNotifyFreqLog=5 -XX:Tier3InvocationThreshold=90 -XX:Tier3LoadFeedback=9999"
          + " -XX:ThreadPriorityPolicy=0 \"-XX:AOTCacheOutput=";

  private static final String CONFIG =
      """
      scrollback = 9000
      always-ask = ["echo asked"]

      [[host]]
      pattern = "prod-*"
      floor = "production"
      tint = "red"
      label = "PROD"
      """;

  private final Path home;
  private final Path scratch;
  private final Path launcher;
  private final Path repeater;
  private final Map<String, String> environment;

  Training(Path home, Path scratch) {
    this.home = home;
    this.scratch = scratch;
    this.launcher = home.resolve("bin/recording");
    this.repeater = home.resolve("bin/recording-many");
    this.environment =
        Map.of(
            "HOME",
            scratch.toString(),
            "GATEMUX_TMPDIR",
            scratch.toString(),
            "PATH",
            "/usr/local/bin:/usr/bin:/bin",
            "SHELL",
            "/bin/bash",
            "TERM",
            "xterm-256color",
            "LANG",
            Abi.UTF8_LOCALE);
  }

  void run() throws IOException, InterruptedException {
    String script = Files.readString(home.resolve("bin/gatemux"));
    String recording = script.replace("\"-XX:AOTCache=", RECORDING);
    Files.writeString(launcher, recording);
    Files.writeString(
        repeater,
        recording.replace(JAR, JAR.replace("-jar", "-cp") + " dev.gatemux.dist.Rehearsal"));
    launcher.toFile().setExecutable(true);
    Path config = Files.createDirectories(scratch.resolve(".config/gatemux"));
    Files.writeString(config.resolve("config.toml"), CONFIG);
    try {
      judge();
      work();
      Files.writeString(scratch.resolve("book.md"), "# Steps\n\n1. *Look*:\n\n```sh\nls\n```\n");
      feed(SampleCommands.OWN, "/bin/sh", repeater.toString(), "--help");
    } catch (IOException unfinished) {
      System.out.println("gatemux will start more slowly: " + unfinished.getMessage());
    } finally {
      Files.delete(launcher);
      Files.delete(repeater);
    }
  }

  private void judge() throws IOException {
    feed(SampleCommands.batch(JUDGED_LINES), launcher.toString(), "check", "--batch");
  }

  private void feed(List<String> lines, String... command) throws IOException {
    Path input = Files.write(scratch.resolve("input"), lines);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.directory(scratch.toFile()).redirectInput(input.toFile()).redirectErrorStream(true);
    finish(builder.redirectOutput(ProcessBuilder.Redirect.DISCARD).start().toHandle());
  }

  private void work() throws IOException, InterruptedException {
    Files.writeString(scratch.resolve("flood"), SampleOutput.text());
    Files.writeString(scratch.resolve(".bash_profile"), ". ~/.bashrc\n");
    Files.writeString(scratch.resolve(".bashrc"), "PROMPT_COMMAND='printf . >>~/prompts'\n");
    Process client =
        new PtyProcessBuilder(new String[] {launcher.toString()})
            .setEnvironment(environment)
            .setDirectory(scratch.toString())
            .setInitialColumns(160)
            .setInitialRows(48)
            .start();
    Thread.ofPlatform().daemon().start(() -> discardOutput(client));
    List<ProcessHandle> started = new ArrayList<>();
    ProcessHandle.of(client.pid()).ifPresent(started::add);
    try {
      awaitPrompts(1);
      started.getFirst().children().forEach(started::add);
      feed(SampleCommands.hookCalls(), "/bin/sh", repeater.toString(), "hook");
      type(client.getOutputStream());
      for (ProcessHandle process : started) {
        finish(process);
      }
    } finally {
      started.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private void type(OutputStream keys) throws IOException, InterruptedException {
    List<String> steps = new ArrayList<>(List.of("cat flood\r", "\2%", "cat flood | head -9999\r"));
    for (int i = 0; i < ENTERED_LINES; i++) {
      steps.add(i % 4 == 0 ? "echo \"step $LINENO\"; ls -l\r" : "printf '%s\\n' one\r");
    }
    int prompts = 1;
    for (String step : steps) {
      press(
          keys,
          2,
          TERMINALS_ANSWER,
          step.substring(0, 1),
          step.substring(1, step.length() - 1),
          step.substring(step.length() - 1));
      awaitPrompts(++prompts);
    }
    feed(SampleCalls.lines(), launcher.toString(), "mcp", "--dangerously-skip-permissions");
    List<String> script = new ArrayList<>(List.of(launcher.toString()));
    script.addAll(SampleCommands.VERBS);
    feed(List.of(), script.toArray(String[]::new));
    // The security log.
    press(keys, "\2Ajq", 200);
    // The live badge, a dialog with a blast radius and the command prompt, paced to be drawn.
    press(keys, "l\25", 200);
    press(keys, "echo asked > flood\r", 1);
    press(keys, "  \2:", 200);
    press(keys, "kill-server\r", 10);
  }

  private static void press(OutputStream keys, String text, int millisApart)
      throws IOException, InterruptedException {
    press(keys, millisApart, text.split(""));
  }

  private static void press(OutputStream keys, int millisApart, String... pieces)
      throws IOException, InterruptedException {
    for (String piece : pieces) {
      keys.write(piece.getBytes(UTF_8));
      keys.flush();
      Thread.sleep(millisApart);
    }
  }

  private void awaitPrompts(int count) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (scratch.resolve("prompts").toFile().length() < count) {
      if (System.nanoTime() - deadline > 0) {
        throw new IOException("the rehearsal's shell never reached prompt " + count);
      }
      Thread.sleep(2);
    }
  }

  /** A recording runtime writes its cache as it ends. */
  private static void finish(ProcessHandle process) throws IOException {
    process.onExit().completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    if (process.isAlive()) {
      process.destroyForcibly();
      throw new IOException("the rehearsal did not end");
    }
  }

  private static void discardOutput(Process client) {
    try {
      client.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (IOException closed) {
      // The terminal closes with the client.
    }
  }
}
