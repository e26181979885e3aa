package dev.gatemux.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.policy.Glob;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.gate.testing.SshServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SshHostsTest {
  private static final List<Glob> PROD = List.of(new Glob("prod-*"));
  private static final String KEY_A = " ssh-ed25519 " + key('A') + "\n";
  private static final String KEY_B = " ssh-ed25519 " + key('B') + "\n";

  @TempDir Path home;
  private SshHosts hosts;

  @BeforeEach
  void create() {
    hosts = new SshHosts(home, home.resolve("etc"), () -> "prod-7");
  }

  private static String key(char filler) {
    return "AAAAC3NzaC1lZDI1NTE5AAAAI" + String.valueOf(filler).repeat(43);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(home.resolve(name).getParent());
    Files.writeString(home.resolve(name), text);
  }

  private Set<String> names(String line) {
    return hosts.names(
        hosts.destination(List.of(line.split(" ", -1)), home.toString()).orElseThrow(), PROD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          /usr/bin/ssh,-tp,2222,-o,A=b,me@prod-1 ; prod-1
          ssh,ssh://me@prod-1:2222               ; prod-1
          ssh,-J,gate,me@2001:db8::1,top         ; 2001:db8::1
          autossh,-M,0,prod-1                    ; prod-1
          sshpass,-p,x,ssh,prod-1                ; prod-1
          mosh-client,-# me@prod-1 |,10.0.0.5,60001 ; prod-1
          mosh-client,-# --ssh=ssh -F cfg -4 --predict=never prod-1 |,10.0.0.5,60001 ; prod-1
          mosh-client,-# --ssh ssh -p 22 prod-1 -- tmux a |,10.0.0.5,60001 ; prod-1
          mosh-client,-# --server=sudo -u a mosh-server prod-1 |,10.0.0.5,60001 ; prod-1
          tsh,ssh,me@prod-1                      ; prod-1
          ssh,-W,[prod-1]:22,gate                ;
          ssh,gate,-qW,prod-1:22                 ;
          ssh,prod-1,ping,-W,1,::1               ; prod-1
          ssh,-G,prod-1                          ;
          vim,ssh,prod-1                         ;
          ssh                                    ;
          """)
  void readsTheDestinationOfAProcess(String argv, String host) {
    assertThat(hosts.destination(List.of(argv.split(",", -1)), null).map(Destination::name))
        .isEqualTo(Optional.ofNullable(host));
  }

  @Test
  void readsTheArgumentsThatMoshReallyGivesItsClient() throws Exception {
    String mosh = Programs.require("mosh").toString();
    write("mosh-server", "#!/bin/sh\necho MOSH CONNECT 1 " + "A".repeat(22) + "\n");
    write("mosh-client", "#!/bin/sh\n[ $# != 1 ] || exec echo 8\nprintf '%s\\n' \"$0\" \"$@\"\n");
    for (String script : List.of("mosh-server", "mosh-client")) {
      Files.setPosixFilePermissions(
          home.resolve(script), PosixFilePermissions.fromString("rwx------"));
    }
    try (SshServer server = new SshServer(home.resolve("server"))) {
      Process real =
          new ProcessBuilder(
                  mosh,
                  "--client=" + home + "/mosh-client",
                  "--server=" + home + "/mosh-server",
                  "--ssh=" + String.join(" ", server.ssh()),
                  "prod-1")
              .start();
      List<String> argv = real.inputReader().lines().toList();
      assertThat(argv).as(new String(real.getErrorStream().readAllBytes(), UTF_8)).isNotEmpty();
      Destination found = hosts.destination(argv, null).orElseThrow(() -> new AssertionError(argv));
      assertThat(hosts.names(found, PROD)).containsExactly("prod-1", "127.0.0.1");
    }
  }

  @Test
  void resolvesEveryAliasAsSshDoes() throws Exception {
    String ssh = Programs.require("ssh").toString();
    write("parts/20-late.conf", "Host first\n HostName late\nHost inner\n HostName too-late\n");
    write("parts/10-early.conf", "Host first\n HostName early.example\n");
    write("scoped", "HostName scoped-%h\n");
    write(
        "config",
        """
        Host inner
          Include HOME/scoped
        Host *
          Include HOME/parts/*.conf
        host = "db" db2 # a comment
          hostname="prod-db"
        Host web? !web3
        \tHOSTNAME %h.prod.example
        Match host prod-db
          Port 2200
        Match originalhost m1,m2 !originalhost m2
          HostName matched
        Match user deploy
          HostName for-deploy
        Host *
          HostName %h.fallback
        """
            .replace("HOME", home.toString()));
    for (String name :
        List.of("first", "inner", "db", "db2", "web1", "web3", "web10", "m1", "m2", "deploy@x")) {
      String target = name.contains("@") ? name : "nobody@" + name;
      List<String> argv = List.of(ssh, "-F", home + "/config", target);
      Process real = new ProcessBuilder(ssh, "-TG", "-F", home + "/config", target).start();
      List<String> said = real.inputReader().lines().toList();
      Route route =
          new SshFiles(home, home)
              .hops(hosts.destination(argv, null).orElseThrow())
              .getFirst()
              .route();
      assertThat(route.hostNames()).as(name).hasSize(1);
      assertThat(said).contains("hostname " + route.hostNames().getFirst(), "port " + route.port());
    }
  }

  @Test
  void matchExecIsNeverRunAndBothOutcomesCount() throws IOException {
    write(
        ".ssh/config",
        "Match exec \"touch " + home + "/ran\"\n HostName office\nHost db\n HostName prod-db\n");
    assertThat(names("ssh db")).contains("db", "office", "prod-db");
    assertThat(home.resolve("ran")).doesNotExist();
  }

  @Test
  void theCommandLinesOwnOptionsCount() throws IOException {
    write("other", "Host db\n HostName prod-db\n");
    write("etc/ssh_config", "Include conf.d/*\n");
    write("etc/conf.d/fleet", "Host web\n HostName prod-web\n");
    assertThat(names("ssh db")).containsExactly("db");
    assertThat(names("ssh -F other db")).containsExactly("db", "prod-db");
    assertThat(names("scp -F ~/other a db:")).containsExactly("db", "prod-db");
    assertThat(names("ssh -oHostName=prod-2 db")).containsExactly("db", "prod-2");
    assertThat(names("ssh web")).containsExactly("web", "prod-web");
    assertThat(names("ssh -t prod-1 ssh inner")).containsExactly("prod-1", "inner");
  }

  @Test
  void aProxyIsNotTheHostButWhereItLeadsIs() throws IOException {
    write(
        ".ssh/config",
        "Host dev\n ProxyJump prod-gate\nHost db\n ProxyCommand ssh -W prod-%h:%p gate\n");
    assertThat(names("ssh dev")).containsExactly("dev");
    assertThat(names("ssh db")).containsExactly("db", "prod-db");
  }

  @Test
  void anOddFileNeverHidesWhatItDoesSay() throws IOException {
    write(".ssh/loop", "Include loop loop config {[ ~/\0\n");
    write(
        ".ssh/config",
        """
        \uFEFFInclude loop
        \0\1 ??
        Host "open
        Match
        Match !
        Host ! [
        Host DB\s
        HostName %
        Host db
          HostName  prod-db \s
        """
            .replace("\n", "\r\n"));
    write(".ssh/known_hosts", "|1|bad|bad" + KEY_A + "@revoked\n,\n|1|" + KEY_A);
    assertThat(names("ssh db")).contains("db", "prod-db");
  }

  @Test
  void anEditCountsAtOnceButAMishapLowersNothing() throws IOException {
    assertThat(names("ssh db")).containsExactly("db");
    write(".ssh/config", "Host db\n HostName prod-db\n");
    assertThat(names("ssh db")).contains("prod-db");
    Files.delete(home.resolve(".ssh/config"));
    Files.createDirectory(home.resolve(".ssh/config"));
    assertThat(names("ssh db")).contains("prod-db");
  }

  @Test
  void anAddressIsKnownByTheAliasThatPointsAtIt() throws IOException {
    write(
        ".ssh/config",
        "Host prod-1\n HostName 10.0.0.5\nHost prod-tunnel dev-tunnel\n HostName 127.0.0.1\n Port 2222\n");
    write(".ssh/known_hosts", "[127.0.0.1]:2222" + KEY_A);
    assertThat(names("ssh 10.0.0.5")).contains("prod-1");
    assertThat(names("ssh -p 2200 10.0.0.5")).doesNotContain("prod-1");
    assertThat(names("ssh dev-tunnel")).doesNotContain("prod-tunnel");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSecondNameIsKnownByItsKey(boolean hashed) throws Exception {
    write(".ssh/config", "Host prod-db\n HostName db.internal\nHost prod-far\n");
    write(
        ".ssh/known_hosts",
        "prod-12"
            + KEY_A
            + "10.0.0.5"
            + KEY_A
            + "[10.0.0.7]:2222"
            + KEY_A
            + "db.internal,10.0.0.6"
            + KEY_B
            + "prod-far"
            + KEY_B
            + "10.0.0.8 ssh-ed25519 "
            + key('C')
            + "\n");
    if (hashed) {
      String keygen = Programs.require("ssh-keygen").toString();
      assertThat(new ProcessBuilder(keygen, "-Hf", home + "/.ssh/known_hosts").start().waitFor())
          .isZero();
      assertThat(home.resolve(".ssh/known_hosts")).content().doesNotContain("prod");
    }
    assertThat(names("ssh 10.0.0.5")).contains("prod-12").doesNotContain("prod-db");
    assertThat(names("ssh -p 2222 10.0.0.7")).contains("prod-12");
    assertThat(names("ssh -o UserKnownHostsFile=/dev/null 10.0.0.5")).contains("prod-12");
    assertThat(names("ssh 10.0.0.6")).contains("prod-db", "prod-far").doesNotContain("prod-12");
    assertThat(names("ssh 10.0.0.8")).containsExactly("10.0.0.8");
  }

  @Test
  void authoritiesAndNegatedPatternsTieNoHostsTogether() throws IOException {
    write(
        ".ssh/known_hosts",
        "@cert-authority prod-1,dev-1" + KEY_A + "10.0.1.*,!10.0.1.9" + KEY_B + "prod-2" + KEY_B);
    assertThat(names("ssh dev-1")).containsExactly("dev-1");
    assertThat(names("ssh 10.0.1.9")).containsExactly("10.0.1.9");
    assertThat(names("ssh 10.0.1.8")).contains("prod-2");
  }

  @Test
  void knowsTheMachinesOwnName() {
    assertThat(hosts.ownNames()).containsExactly("prod-7");
  }
}
