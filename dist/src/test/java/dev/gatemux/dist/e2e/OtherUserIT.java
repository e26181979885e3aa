package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatemux.agents.mcp.RawClient;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@code nobody} can reach of a user whose folders are open and whose umask is 000. */
class OtherUserIT extends EndToEnd {
  private static final String REACHABLE =
      "for path; do [ ! -r \"$path\" ] && [ ! -w \"$path\" ] || echo \"$path\"; done";

  /** Prints what the server sends before it hangs up. */
  private static final String CONNECT =
      "import socket,sys;s=socket.socket(socket.AF_UNIX);s.settimeout(20);s.connect(sys.argv[1]);"
          + "print(s.recv(1))";

  @BeforeEach
  void openEverything() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can act as nobody");
    user.environment.remove("XDG_CONFIG_HOME");
    user.environment.remove("XDG_STATE_HOME");
    for (Path folder : List.of(user.root, user.home, user.work, user.root.resolve("run"))) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
  }

  @Test
  void noneOfWhatGatemuxMakes() throws Exception {
    Files.writeString(user.work.resolve("notes"), "precious");
    Files.writeString(user.work.resolve("shop.toml"), "name = 'shop'\n");
    String lines =
        "gatemux never add acme && gatemux pack import shop.toml && gatemux undo save notes"
            + " && gatemux audit export transcript && gatemux new -d && gatemux workspace save mine";
    Process setUp = carelessly(lines);
    assertThat(setUp.waitFor()).as(errorsOf(setUp)).isZero();
    user.open("attach").awaitText(PROMPT, "exact");
    Process mcp = carelessly("exec gatemux mcp --permission-mode auto");
    new RawClient(mcp.getInputStream(), mcp.getOutputStream())
        .initialize()
        .call("write_file", "path", "notes", "content", "x")
        .ok();
    eventually().until(() -> made().stream().anyMatch(path -> path.contains("/sessions/")));

    List<String> paths = new ArrayList<>(made());
    assertThat(String.join("\n", paths))
        .contains(
            "audit.jsonl", "signing-key", "/backups/", "/checkpoints/", "/default", "hook.bash")
        .contains("config.toml", "packs/shop.toml", "workspaces/mine.toml");
    // The hooks' pipes and the terminals are among these.
    try (Stream<Path> open = Files.list(Path.of("/proc/" + user.server().pid() + "/fd"))) {
      open.forEach(descriptor -> paths.add(descriptor.toString()));
    }
    paths.add(user.work.resolve("transcript").toString());
    paths.add(user.work.toString());
    paths.addAll(0, List.of("/bin/sh", "-c", REACHABLE, "sh"));

    assertThat(asNobody(paths).lines()).containsExactly(user.work.toString());
  }

  @Test
  void notEvenASocketThatHasBeenOpenedToAll() throws Exception {
    Path socket = user.work.resolve("socket");
    assertThat(carelessly("gatemux -S socket new -d").waitFor()).isZero();
    List<String> connect = List.of("/usr/bin/python3", "-c", CONNECT, socket.toString());
    assertThat(asNobody(connect)).contains("Permission denied");

    Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-rw-rw-"));

    assertThat(asNobody(connect)).isEqualTo("b''\n");
  }

  private List<String> made() throws IOException {
    List<String> made = new ArrayList<>();
    for (String top : List.of("home/.config", "home/.local", "run/gatemux-0")) {
      try (Stream<Path> all = Files.walk(user.root.resolve(top))) {
        all.forEach(path -> made.add(path.toString()));
      }
    }
    return made;
  }

  private Process carelessly(String line) throws IOException {
    return user.start(List.of("/bin/sh", "-c", "umask 000; " + line));
  }

  private String asNobody(List<String> command) throws IOException {
    String setpriv = Programs.require("setpriv").toString();
    List<String> words =
        new ArrayList<>(List.of(setpriv, "--reuid=nobody", "--regid=65534", "--clear-groups"));
    words.addAll(command);
    Process process = user.start(words);
    return new String(process.getInputStream().readAllBytes(), UTF_8) + errorsOf(process);
  }

  private static String errorsOf(Process process) throws IOException {
    return new String(process.getErrorStream().readAllBytes(), UTF_8);
  }
}
