package dev.gatemux.panes.hold.exact;

import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.os.OsText;
import dev.gatemux.panes.os.Outbox;
import dev.gatemux.panes.os.Pipe;
import dev.gatemux.panes.os.Platform;
import dev.gatemux.panes.pty.Program;
import dev.gatemux.panes.pty.Running;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Starts a shell so that it loads its hook, with no rc file edited, and talks to that hook. */
public final class Hook {
  private static final String PIPES = "GATEMUX_HOOK";

  /** Holds the user's own value of the variable that had to be borrowed. */
  private static final String BORROWED = "GATEMUX_WAS";

  /**
   * macOS withholds the environment of its own zsh, which is then known by these arguments. They
   * switch off what is off already, and no person would give them.
   */
  private static final List<String> ZSH_MARK =
      Platform.CURRENT.processes().withholdsEnvironments()
          ? List.of("+o", "singlecommand")
          : List.of();

  private static final Set<String> LOGIN = Set.of("-l", "--login", "-il", "-li");
  private static final Map<String, Language> SHELLS =
      Map.of("bash", Language.BASH, "zsh", Language.ZSH, "fish", Language.FISH);

  /** A longer field is cut here, which is still past what the parser reads without a doubt. */
  private static final int LONGEST_FIELD = 32 << 20;

  private static final int READ_SIZE = 4096;

  private final Language language;
  private final Pipe requests;
  private final Pipe replies;
  private final Program program;
  private final Outbox outbox;
  private final List<EventLoop.Watch> watches = new ArrayList<>();
  private final byte[] buffer = new byte[READ_SIZE];
  private ByteArrayOutputStream field = new ByteArrayOutputStream();
  private @Nullable Message partial;

  private Hook(Program shell, Language language, Path script) throws IOException {
    this.language = language;
    Path folder = script.resolveSibling("");
    requests = Platform.CURRENT.pipe(folder);
    try {
      replies = Platform.CURRENT.pipe(folder);
    } catch (IOException e) {
      requests.close();
      throw e;
    }
    outbox = new Outbox(replies.descriptor());
    program = loading(shell, script);
  }

  /** Null for anything but an interactive bash, zsh or fish, or if it cannot be hooked. */
  public static @Nullable Hook of(Program program, HookFiles files) {
    String name = program.file().substring(program.file().lastIndexOf('/') + 1);
    Language language = SHELLS.get(name);
    List<String> options = program.argv().subList(1, program.argv().size());
    if (language == null || !options.stream().allMatch(o -> o.equals("-i") || LOGIN.contains(o))) {
      return null;
    }
    try {
      String file = language == Language.ZSH ? ".zshenv" : "hook." + name;
      Hook hook = new Hook(program, language, files.write(name, file));
      // The hook is told both paths with a colon between them.
      if (hook.requests.path().contains(":")) {
        hook.close();
        return null;
      }
      return hook;
    } catch (IOException e) {
      // The pane still opens, and says that it is watched.
      return null;
    }
  }

  /** The shell, with what makes it load the hook. */
  public Program program() {
    return program;
  }

  public void close() {
    watches.forEach(EventLoop.Watch::cancel);
    requests.close();
    replies.close();
  }

  Language language() {
    return language;
  }

  /** Whether a process is that shell or a fork of it. The hook hides the mark from any exec. */
  boolean loadedIn(Running process) {
    return (language == Language.ZSH && !ZSH_MARK.isEmpty())
        ? process.argv().equals(program.argv())
        : pipes().equals(process.startedWith(PIPES));
  }

  void listen(EventLoop loop, Consumer<Message> listener) {
    watches.add(loop.watch(replies.descriptor(), () -> {}, this::flush));
    watches.getFirst().wantRead(false);
    watches.add(loop.watch(requests.descriptor(), () -> read(listener)));
  }

  void reply(String id, String words) {
    byte[] line = OsText.encode(id + " " + words + "\n");
    watches.getFirst().wantWrite(outbox.send(line, 0, line.length));
  }

  private void flush() {
    watches.getFirst().wantWrite(outbox.flush());
  }

  private void read(Consumer<Message> listener) {
    int count = requests.descriptor().read(buffer, 0, buffer.length);
    for (int from = 0; from < count; ) {
      int end = from;
      while (end < count && buffer[end] != 0) {
        end++;
      }
      if (field.size() < LONGEST_FIELD) {
        field.write(buffer, from, end - from);
      }
      if (end < count) {
        String text = OsText.decode(field.toByteArray());
        field = new ByteArrayOutputStream();
        take(text, listener);
      }
      from = end + 1;
    }
  }

  private void take(String text, Consumer<Message> listener) {
    Message message = partial;
    if (text.startsWith("{")) {
      partial = new Message(text.substring(1), new ArrayList<>());
    } else if (message != null && text.equals("}")) {
      partial = null;
      listener.accept(message);
    } else if (message != null && !text.isEmpty()) {
      message.fields().add(text);
    }
  }

  private String pipes() {
    return requests.path() + ":" + replies.path();
  }

  private Program loading(Program shell, Path script) {
    Map<String, String> environment = new HashMap<>(shell.environment());
    environment.put(PIPES, pipes());
    environment.remove(BORROWED);
    List<String> argv = new ArrayList<>(shell.argv());
    if (language == Language.FISH) {
      argv.add("--init-command=source " + Quoting.quote(script.toString(), Dialect.FISH));
    } else if (language == Language.ZSH) {
      argv.addAll(ZSH_MARK);
      borrow(environment, "ZDOTDIR", script.resolveSibling("").toString());
    } else if (argv.stream().anyMatch(LOGIN::contains)) {
      argv.add(1, "--posix");
      borrow(environment, "ENV", script.toString());
    } else {
      argv.addAll(1, List.of("--rcfile", script.toString()));
    }
    return new Program(shell.file(), argv, environment);
  }

  private static void borrow(Map<String, String> environment, String name, String value) {
    String own = environment.put(name, value);
    if (own != null) {
      environment.put(BORROWED, own);
    }
  }
}
