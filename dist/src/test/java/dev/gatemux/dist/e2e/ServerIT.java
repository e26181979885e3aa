package dev.gatemux.dist.e2e;

import static dev.gatemux.dist.e2e.Sandbox.PROMPT;
import static dev.gatemux.dist.e2e.Sandbox.eventually;
import static dev.gatemux.dist.e2e.Screen.PREFIX;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.dist.wire.Message;
import dev.gatemux.dist.wire.Wire;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The server's life, and several clients of it. */
class ServerIT extends EndToEnd {
  @Test
  void panesOutliveAClosedTerminal() throws Exception {
    Screen first = user.open().awaitText(PROMPT).type("kept=$((6*7)); echo set$kept\r");
    first.awaitText("set42").hangUp();
    first.awaitExit();

    user.open("attach").awaitText("set42").type("echo still$kept\r").awaitText("still42");
  }

  @Test
  void aLinkOnEveryCellDoesNotGrowTheServerWithoutBound() throws Exception {
    user.config("scrollback = 10\n");
    String cell = "\033]8;;https://a.test/" + "x".repeat(1000) + "\007x";
    Files.writeString(user.work.resolve("links"), cell.repeat(10_000));
    user.ok("new", "-d", "for n in $(seq 30); do cat links; done; touch shown; cat");
    eventually().until(() -> Files.exists(user.work.resolve("shown")));

    String pid = user.ok("display", "-p", "#{pid}");
    Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", pid).start();
    long kilobytes = Long.parseLong(ps.inputReader().readLine().strip());
    assertThat(kilobytes).as("after 300 MB of links").isLessThan(250_000);
  }

  @Test
  void twoClientsShareASessionAndKillServerSendsBothAway() throws Exception {
    Screen first = user.open().awaitText(PROMPT);
    Screen second = user.open("attach").awaitText(PROMPT);
    second.type("echo from$((1+1))\r");
    first.awaitText("from2");
    assertThat(user.ok("ls")).contains("1 windows").contains("(attached)");
    Path socket = user.socket();

    user.ok("kill-server");

    assertThat(socket).doesNotExist();
    first.awaitText("[server exited]").awaitExit();
    second.awaitText("[server exited]").awaitExit();
    assertThat(user.run("ls"))
        .isEqualTo(new Sandbox.Ran(1, "", "no server running on " + socket + "\n"));
  }

  @Test
  void withNoServerTheProfileAndDryRunAreThoseOfTheNextStart() throws Exception {
    Path config = user.config("# mine\n");
    assertThat(user.ok("profile")).isEqualTo("personal");
    assertThat(user.run("profile", "careful").exit()).isEqualTo(2);
    user.ok("profile", "work");
    user.ok("dry-run", "on");

    assertThat(user.ok("dry-run")).isEqualTo("on");
    assertThat(config).content().contains("# mine");
    assertThat(user.servers()).isEmpty();
    user.open().awaitText("Work", "DRY RUN");
  }

  @Test
  void theServerEndsWithItsLastShell() throws Exception {
    Screen screen = user.open().awaitText(PROMPT).type("exit\r");
    assertThat(screen.awaitText("[exited]").awaitExit()).isZero();
    eventually().until(() -> user.servers().isEmpty());
  }

  @Test
  void aStoppedClientHoldsNobodyUp() throws Exception {
    user.ok("new-session", "-d");
    // Its terminal is one that nobody reads, so that the server's writes to it fill up.
    String stuck =
        "import os,subprocess,sys,termios;m,s=os.openpty();termios.tcsetwinsize(s,(24,80));"
            + "subprocess.run([sys.argv[1],'attach'],stdin=s,stdout=s)";
    String python = dev.gatemux.gate.testing.Programs.require("python3").toString();
    user.open(80, 24, List.of(python, "-c", stuck, Sandbox.LAUNCHER.toString()));
    eventually().until(() -> user.ok("ls").contains("(attached)"));

    Screen live = user.open("attach").awaitText(PROMPT);
    live.type(
        "for i in {1..300}; do head -c 1500 /dev/urandom | base64; sleep .005; done; echo end$?\r");
    live.awaitText("end0");
  }

  @Test
  void clientsThatStartTogetherShareOneServer() {
    Stream.of("a", "b", "c")
        .map(
            name ->
                CompletableFuture.runAsync(
                    () -> user.ok("new-session", "-d", "-s", name),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(user.ok("ls", "-F", "#S").lines()).containsExactlyInAnyOrder("a", "b", "c");
  }

  @Test
  void theSocketIsPrivateAndComesBackWhenACleanerRemovesItsFolder() throws Exception {
    Screen screen = user.open("new-session", "-s", "kept").awaitText(PROMPT);
    Path socket = user.socket();

    Files.move(socket.getParent(), user.root.resolve("swept"));

    eventually().until(() -> Files.exists(socket));
    assertThat(mode(socket)).isEqualTo("rw-------");
    assertThat(mode(socket.getParent())).isEqualTo("rwx------");
    assertThat(user.ok("ls")).startsWith("kept:");
    screen.type(PREFIX + "%").awaitCount(PROMPT, 2).awaitCount("exact", 2);
  }

  @Test
  void aServerWhoseNameWasTakenInANewFolderGetsItBack() throws Exception {
    user.ok("new-session", "-d", "-s", "first");
    Path socket = user.socket();
    String first = "" + user.server().pid();

    user.start(List.of("kill", "-STOP", first)).waitFor();
    try {
      Files.move(socket.getParent(), user.root.resolve("swept"));
      user.ok("new-session", "-d", "-s", "second");
    } finally {
      user.start(List.of("kill", "-CONT", first)).waitFor();
    }
    assertThat(user.ok("ls")).startsWith("second:");
    user.ok("kill-server");

    eventually().until(() -> user.run("ls").out().startsWith("first:"));
  }

  @Test
  void closedPanesGiveTheirScrollbackBack() throws Exception {
    user.config("scrollback = 1000000\n");
    user.ok("new-session", "-d");
    Path status = Path.of("/proc/" + user.server().pid() + "/statm");
    Callable<Long> megabytes =
        () -> Long.parseLong(Files.readString(status).split(" ", -1)[1]) / 256;
    user.ok("new-window", "yes " + "x".repeat(79) + " | head -c 60000000; touch shown; cat");
    eventually().until(() -> Files.exists(user.work.resolve("shown")));
    long full = megabytes.call();

    user.ok("kill-window");

    eventually().until(() -> megabytes.call() < full - 40);
  }

  @Test
  void aClientOfAnotherVersionIsToldWhyAndThePanesStay() throws Exception {
    user.ok("new-session", "-d", "-s", "kept");
    try (var socket = SocketChannel.open(UnixDomainSocketAddress.of(user.socket()))) {
      socket.write(ByteBuffer.wrap(Wire.encode(new Message.Hello(Wire.PROTOCOL + 1))));
      assertThat(new String(Channels.newInputStream(socket).readAllBytes(), UTF_8))
          .contains("the running server is version", "panes are untouched");
    }
    assertThat(user.ok("ls")).startsWith("kept:");
  }

  @Test
  void panesGetTheUsersOwnLocaleAndJavaSettings() throws Exception {
    user.environment.put("LC_ALL", "C");
    user.environment.put("JAVA_TOOL_OPTIONS", "-Xmx1k");
    Screen screen = user.open().awaitText(PROMPT);
    screen.type("echo \"$LC_ALL/$JAVA_TOOL_OPTIONS/${!GATEMUX_KEPT*}/\"\r").awaitText("C/-Xmx1k//");
  }

  private static String mode(Path path) throws Exception {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
