package dev.gatemux.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Request;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Language;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.gate.testing.SshServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a real sshd. The lines are only judged and previewed, never run. */
@Timeout(120)
class RemotePreviewTest {
  private static final Duration AMPLE = Duration.ofSeconds(60);

  @TempDir Path scratch;
  private SshServer server;
  private Path home;
  private String config;

  @BeforeEach
  void start() throws Exception {
    server = new SshServer(scratch.resolve("server"));
    home = scratch.resolve("home");
    config = Files.readString(server.clientConfig());
    write(home.resolve(".ssh/config"), config);
    for (String name :
        List.of(
            "a.log", "b.log", ".c.log", "site/keep", "site/old/x", "site/cache/y", "site/z.tmp")) {
      write(server.home().resolve(name), "12345");
    }
    Files.createSymbolicLink(server.home().resolve("site/link"), Path.of(".."));
  }

  @AfterEach
  void stop() throws IOException {
    server.close();
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private void configure(String first) throws IOException {
    write(home.resolve(".ssh/config"), first + "\n" + config);
  }

  private static Decision decide(String line, Surroundings where) {
    return new Gate(Settings.defaults(), HostNames.LITERAL, Recorder.NONE)
        .decide(Request.of(line, Language.BASH, Author.TYPED, where));
  }

  private Decision decide(String line) {
    return decide(line, Surroundings.local(home.toString(), Variables.UNKNOWN));
  }

  private RemotePreview previews(@Nullable String agent, Duration patience) {
    return new RemotePreview(new SshFiles(home, scratch.resolve("etc")), agent, patience);
  }

  private RemotePreview.Report preview(String line) {
    return previews(null, AMPLE).start(decide(line), List.of()).join();
  }

  private void assertRefused(String why) {
    assertThatThrownBy(() -> preview("ssh web rm a.log"))
        .cause()
        .hasMessageContainingAll("web", why);
  }

  @Test
  void isOfferedOnlyForRemoteDeletions() {
    assertThat(
            Stream.of("ssh web rm a", "rsync -a --del a/ web:b", "rm a", "ssh web ls")
                .map(line -> RemotePreview.offers(decide(line))))
        .containsExactly(true, true, false, false);
  }

  @Test
  void listsWhatADeletionWouldTakeAndTouchesNothing() {
    RemotePreview.Report report = preview("ssh web 'rm -r *.log ~/site gone $UNSEEN'");
    assertThat(report.paths())
        .contains("web:a.log", "web:b.log")
        .anyMatch(path -> path.endsWith("site/old/x"));
    assertThat(report.files()).isEqualTo(7);
    assertThat(report.bytes()).isEqualTo(6 * 5 + "..".length());
    assertThat(report.notes()).hasSize(2).contains("web:gone does not exist");
    assertThat(server.home().resolve("site/old/x")).exists();
  }

  @Test
  void namesWhatRsyncsOwnDryRunNames() throws Exception {
    String rsync = Programs.require("rsync").toString();
    write(home.resolve("site/keep"), "new");
    for (String operands :
        List.of(
            "site/ web:site", "site web:", "--exclude cache/ --exclude=*.tmp site/ web:site/")) {
      String line = rsync + " -a --delete -e 'ssh -F .ssh/config' " + operands;
      Process dryRun =
          new ProcessBuilder("sh", "-fc", line + " -nv").directory(home.toFile()).start();
      List<String> expected =
          dryRun
              .inputReader()
              .lines()
              .filter(said -> said.startsWith("deleting "))
              .map(said -> said.substring("deleting ".length()).replace("site/", ""))
              .toList();
      assertThat(
              preview(line).paths().stream().map(path -> path.substring(path.indexOf("site/") + 5)))
          .as(operands)
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void inASessionARelativePathIsNotGuessed() {
    Decision decision = decide("rm a.log ~/b.log", Surroundings.remote("web"));
    Destination web = new Destination("web", List.of("ssh", "web"), null);
    RemotePreview.Report report = previews(null, AMPLE).start(decision, List.of(web)).join();
    assertThat(report.files()).isEqualTo(1);
    assertThat(report.notes()).singleElement().asString().startsWith("a.log is relative");
  }

  @Test
  void goesThroughAJumpHost() throws IOException {
    configure("Host web\n ProxyJump gate");
    assertThat(preview("ssh web rm a.log").paths()).containsExactly("web:a.log");
    assertThat(
            Files.readString(scratch.resolve("server/sshd.log"))
                .lines()
                .filter(line -> line.startsWith("Accepted")))
        .hasSize(2);
  }

  @Test
  void logsInThroughTheAgentAndNeverAsksForAPassphrase() throws Exception {
    String socket = scratch.resolve("agent").toString();
    Process agent = new ProcessBuilder("" + Programs.require("ssh-agent"), "-Da", socket).start();
    try {
      agent.inputReader().readLine();
      ProcessBuilder add = new ProcessBuilder("ssh-add", server.clientKey().toString());
      add.environment().put("SSH_AUTH_SOCK", socket);
      assertThat(add.start().waitFor()).isZero();
      Process lock =
          new ProcessBuilder("ssh-keygen", "-pP", "", "-N", "phrase", "-f", "" + server.clientKey())
              .start();
      assertThat(lock.waitFor()).isZero();
      assertRefused("it takes no key");
      assertThat(
              previews(socket, AMPLE).start(decide("ssh web rm a.log"), List.of()).join().files())
          .isEqualTo(1);
    } finally {
      agent.destroy();
    }
  }

  @ParameterizedTest
  @CsvSource({"rsa, RFC4716", "rsa, PEM", "ecdsa, RFC4716"})
  void worksWithEveryUsualKindOfKeyOnBothSides(String type, String format) throws Exception {
    for (Path key : List.of(server.clientKey(), scratch.resolve("server/host_key"))) {
      Files.delete(key);
      Process made =
          new ProcessBuilder("ssh-keygen", "-qt", type, "-m", format, "-N", "", "-f", "" + key)
              .start();
      assertThat(made.waitFor()).isZero();
    }
    write(server.knownHosts(), "[127.0.0.1]:* " + server.hostKey());
    assertThat(preview("ssh web rm a.log").files()).isEqualTo(1);
  }

  @Test
  void refusesAKeyThatIsUnknownChangedOrRevoked() throws IOException {
    String listed = Files.readString(server.knownHosts());
    String otherKey = Files.readString(Path.of(server.clientKey() + ".pub"));
    write(server.knownHosts(), "*,![127.0.0.1]:* " + server.hostKey());
    assertRefused("not in known_hosts");
    write(server.knownHosts(), listed.replace(server.hostKey(), otherKey));
    assertRefused("not the one in known_hosts");
    write(server.knownHosts(), listed + "@revoked * " + server.hostKey());
    assertRefused("revoked");
  }

  @Test
  void runsNoProxyCommand() throws IOException {
    configure("ProxyCommand touch " + scratch + "/ran");
    assertRefused("ProxyCommand");
    assertThat(scratch.resolve("ran")).doesNotExist();
  }

  @Test
  void aSilentHostFailsQuicklyAndACancelHangsUp() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      configure("Port " + silent.getLocalPort());
      write(server.knownHosts(), "[127.0.0.1]:* " + server.hostKey());
      Decision decision = decide("ssh web rm a.log");
      CompletableFuture<?> report = previews(null, AMPLE).start(decision, List.of());
      try (Socket link = silent.accept()) {
        BufferedReader said =
            new BufferedReader(new InputStreamReader(link.getInputStream(), UTF_8));
        assertThat(said.readLine()).startsWith("SSH-2.0");
        report.cancel(true);
        assertThat(said.readLine()).isNull();
      }
      assertThatThrownBy(
              () -> previews(null, Duration.ofMillis(200)).start(decision, List.of()).join())
          .cause()
          .hasMessage("There is no preview for web: it does not answer");
    }
  }
}
