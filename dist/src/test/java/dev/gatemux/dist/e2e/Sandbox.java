package dev.gatemux.dist.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.agents.mcp.RawClient;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;

/** A scratch user for the packaged launcher: its own home, settings, state, sockets and work. */
final class Sandbox implements AutoCloseable {
  static final Path LAUNCHER = Path.of("target/gatemux/bin/gatemux").toAbsolutePath();
  static final String PROMPT = "ready$";

  final Path root;
  final Path home;
  final Path work;
  final Map<String, String> environment = new HashMap<>();
  private final List<Screen> screens = new ArrayList<>();
  private final List<Process> processes = new ArrayList<>();

  record Ran(int exit, String out, String err) {}

  Sandbox(Path root) throws IOException {
    this.root = root;
    home = Files.createDirectories(root.resolve("home"));
    work = Files.createDirectories(root.resolve("work"));
    environment.put("HOME", home.toString());
    environment.put("XDG_CONFIG_HOME", root.resolve("config").toString());
    environment.put("XDG_STATE_HOME", root.resolve("state").toString());
    environment.put("GATEMUX_TMPDIR", Files.createDirectories(root.resolve("run")).toString());
    environment.put("PATH", LAUNCHER.getParent() + ":/usr/local/bin:/usr/bin:/bin");
    environment.put("SHELL", Programs.require("bash").toString());
    environment.put("TERM", "xterm-256color");
    environment.put("LANG", "C.UTF-8");
    Files.writeString(home.resolve(".bash_profile"), ". ~/.bashrc\n");
    rc("");
  }

  /** Waits long enough for a loaded machine; a passing test never waits it out. */
  static ConditionFactory eventually() {
    return await().atMost(Duration.ofSeconds(25)).pollInterval(Duration.ofMillis(20));
  }

  /** The user's own .bashrc. */
  void rc(String lines) throws IOException {
    String path = "PATH='" + environment.get("PATH") + "'\n";
    Files.writeString(home.resolve(".bashrc"), path + "PS1='" + PROMPT + " '\n" + lines + "\n");
  }

  Path config(String toml) throws IOException {
    Path folder = Files.createDirectories(root.resolve("config/gatemux"));
    return Files.writeString(folder.resolve("config.toml"), toml);
  }

  /** Runs the launcher with no terminal. */
  Ran run(String... args) {
    return runWithInput("", args);
  }

  Ran runWithInput(String input, String... args) {
    return run(launcher(args), input);
  }

  Ran run(List<String> command, String input) {
    try {
      Path in = Files.writeString(Files.createTempFile(root, "in", ""), input);
      Path out = Files.createTempFile(root, "out", "");
      Path err = Files.createTempFile(root, "err", "");
      ProcessBuilder builder = new ProcessBuilder(command).directory(work.toFile());
      builder.environment().clear();
      builder.environment().putAll(environment);
      builder.redirectInput(in.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
      Process process = builder.start();
      if (!process.waitFor(60, TimeUnit.SECONDS)) {
        process.destroyForcibly();
        throw new AssertionError(command + " did not end");
      }
      return new Ran(process.exitValue(), Files.readString(out), Files.readString(err));
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  /** Runs the launcher, which must succeed, and returns its output without the last newline. */
  String ok(String... args) {
    Ran ran = run(args);
    assertThat(ran.exit()).as("gatemux %s: %s", List.of(args), ran).isZero();
    return ran.out().stripTrailing();
  }

  /** Starts a program in the work folder, on pipes. It is ended with the sandbox. */
  Process start(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(work.toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    processes.add(builder.start());
    return processes.getLast();
  }

  /** An agent that has shaken hands with a new {@code gatemux mcp}. */
  RawClient mcp(String mode) throws IOException {
    Process mcp = start(launcher("mcp", "--permission-mode", mode));
    return new RawClient(mcp.getInputStream(), mcp.getOutputStream()).initialize();
  }

  /** Runs the launcher in a terminal of 80 by 24. */
  Screen open(String... args) throws IOException {
    return open(80, 24, launcher(args));
  }

  Screen open(int cols, int rows, List<String> command) throws IOException {
    Screen screen = new Screen(command, environment, work, cols, rows);
    screens.add(screen);
    return screen;
  }

  static List<String> launcher(String... args) {
    return Stream.concat(Stream.of(LAUNCHER.toString()), Arrays.stream(args)).toList();
  }

  Path socket() {
    return Path.of(ok("display-message", "-p", "#{socket_path}"));
  }

  ProcessHandle server() {
    return ProcessHandle.of(Long.parseLong(ok("display-message", "-p", "#{pid}"))).orElseThrow();
  }

  List<JsonNode> audit() {
    try {
      return new ObjectMapper()
          .readerFor(JsonNode.class)
          .<JsonNode>readValues(ok("audit", "--json").getBytes(UTF_8))
          .readAll();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The servers that this sandbox started, known by its own folder in their arguments or variables.
   */
  List<ProcessHandle> servers() {
    return ProcessHandle.allProcesses()
        .filter(it -> List.of(it.info().arguments().orElse(new String[0])).contains("--serve"))
        .filter(it -> mentionsRoot(it, "cmdline") || mentionsRoot(it, "environ"))
        .toList();
  }

  private boolean mentionsRoot(ProcessHandle process, String file) {
    try {
      byte[] bytes = Files.readAllBytes(Path.of("/proc/" + process.pid(), file));
      return new String(bytes, UTF_8).contains(root + "/");
    } catch (IOException goneOrAnotherUsers) {
      return false;
    }
  }

  @Override
  public void close() {
    processes.forEach(Process::destroyForcibly);
    screens.forEach(Screen::close);
    servers().forEach(ProcessHandle::destroy);
    eventually().until(() -> servers().isEmpty());
    Path faults = root.resolve("state/gatemux/server.log");
    if (Files.exists(faults)) {
      assertThat(faults).content().as("faults inside the server").isEmpty();
    }
  }
}
