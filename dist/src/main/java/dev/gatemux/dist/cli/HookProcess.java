package dev.gatemux.dist.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.agents.hook.Hook;
import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.dist.forward.ForwardedLog;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.ssh.SshHosts;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.Security;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The process of one hook call. To an agent, exit code 2 blocks the call, while any other failure,
 * and taking too long, lets it run. So every failure here is a 2, and a watcher ends a process that
 * hangs. The launcher stays behind to do the same for a runtime that fails.
 */
public final class HookProcess implements Hook.Host {
  private static final int BLOCKS = 2;

  /** For the input to arrive; under the shortest time-out that any agent has as its standard. */
  private static final Duration INPUT_WAIT = Duration.ofSeconds(20);

  /** For the server to say that a prompt has timed out. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private static final Duration LOOK_EVERY = Duration.ofMillis(200);

  private final Console console;
  private final AgentLink.Door door;
  private @Nullable ForwardedLog log;
  private @Nullable Gate gate;
  private volatile long deadline = System.nanoTime() + INPUT_WAIT.toNanos();
  private volatile String awaited = "the end of the input";

  private HookProcess(Console console, AgentLink.Door door) {
    this.console = console;
    this.door = door;
  }

  /** Whether these arguments are an agent's call, rather than a person's question about it. */
  public static boolean handles(String[] args) {
    List<String> words = List.of(args);
    return words.indexOf("hook") == 0
        && words.indexOf("setup") != 1
        && !words.contains("--help")
        && !words.contains("-h");
  }

  /** Returns the exit code. */
  public static int run(
      String[] args, Map<String, String> environment, AgentLink.Door door, InputStream in) {
    // System.out would hide a failure to deliver a refusal.
    var out = new FileOutputStream(FileDescriptor.out);
    Path folder = Path.of("").toAbsolutePath();
    var console =
        new Console(environment, () -> Folders.of(environment), folder, in, out, System.err);
    var process = new HookProcess(console, door);
    try {
      Thread.ofPlatform().daemon().name("watch").start(process::watch);
      Hook hook = new Hook(environment, console.folders(), process);
      String answer = hook.answer(List.of(args).subList(1, args.length), in, folder);
      out.write(answer.getBytes(UTF_8));
      return 0;
    } catch (IOException | RuntimeException | Error e) {
      process.blocked(Failures.words(e));
      return BLOCKS;
    } finally {
      process.closeLog();
      console.flush();
    }
  }

  @Override
  public AgentLink.Door door() {
    return door;
  }

  @Override
  public Gate ownGate() {
    Settings settings = console.settings();
    Folders folders = console.folders();
    log = new ForwardedLog(folders.state(), settings.forwards(), console::complain);
    gate = new Gate(settings, new SshHosts(folders.home()), log);
    gate.controls().setArrivedOverSsh(console.environment().containsKey("SSH_CONNECTION"));
    return gate;
  }

  @Override
  public void mayWait(Duration patience) {
    deadline = System.nanoTime() + patience.plus(GRACE).toNanos();
    awaited = "the gate's answer";
  }

  /** An agent gives up by killing the launcher. Ending then takes the prompt off the screen. */
  private void watch() {
    // The log's hash and the JDK's sockets both need it, and it loads while the call is read.
    Security.getProvider("SUN");
    long launcher = Long.getLong("gatemux.waiter", 0);
    while (true) {
      LockSupport.parkNanos(LOOK_EVERY.toNanos());
      boolean late = System.nanoTime() - deadline > 0;
      if (late) {
        blocked(awaited + " did not come in time");
      }
      if (late || (launcher != 0 && parent() != launcher)) {
        Runtime.getRuntime().halt(BLOCKS);
      }
    }
  }

  private static long parent() {
    return ProcessHandle.current().parent().map(ProcessHandle::pid).orElse(0L);
  }

  private void blocked(String cause) {
    console.complain("the call is blocked: " + cause);
    console.flush();
  }

  private void closeLog() {
    if (gate != null) {
      gate.logTrouble().ifPresent(console::complain);
    }
    try {
      if (log != null) {
        log.close();
      }
    } catch (IOException e) {
      console.complain(Failures.words(e));
    }
  }
}
