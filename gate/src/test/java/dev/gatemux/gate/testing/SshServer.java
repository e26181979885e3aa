package dev.gatemux.gate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * A private OpenSSH server on a loopback port, with its own keys and client config.
 *
 * <p>Every session is forced into {@link #home}, which is also its {@code $HOME}, so a test's
 * victims can have relative names. The listening socket is this class's own, and each connection is
 * relayed to a fresh {@code sshd -i}: no port can be taken in between, and the relay can delay or
 * drop the link.
 */
public final class SshServer implements AutoCloseable {
  private final Path folder;
  private final Path sshd = Programs.require("sshd");
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Relay> links = new CopyOnWriteArrayList<>();
  private volatile Duration roundTrip = Duration.ZERO;

  /**
   * Starts a server whose files all lie in the folder. The far shell is a bash without rc files.
   */
  public SshServer(Path folder) throws IOException, InterruptedException {
    this.folder = folder.toAbsolutePath();
    Programs.require("ssh");
    Files.createDirectories(home());
    makeKey("host_key");
    makeKey("client_key");
    Files.writeString(knownHosts(), "[127.0.0.1]:" + port() + " " + hostKey() + "\n");
    Files.writeString(file("sshd_config"), serverConfig());
    Files.writeString(clientConfig(), clientConfigText());
    farShell("PS1='far$ ' exec bash --noprofile --norc -i");
    if (System.getProperty("user.name").equals("root")) {
      // sshd insists on its empty privilege-separation folder, which only its service makes.
      Files.createDirectories(Path.of("/run/sshd"));
    }
    Thread.ofPlatform().daemon().name("test-sshd").start(this::accept);
  }

  /** The far side's home and working folder. */
  public Path home() {
    return file("far");
  }

  /** For {@code ssh -F}. Under it any name, such as {@code prod-1}, reaches this server. */
  public Path clientConfig() {
    return file("ssh_config");
  }

  public Path knownHosts() {
    return file("known_hosts");
  }

  public Path clientKey() {
    return file("client_key");
  }

  /** The server's public key, as a line of known_hosts has it after the names. */
  public String hostKey() throws IOException {
    return Files.readString(file("host_key.pub")).strip();
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** The words of {@code ssh -F config}, then those given. */
  public List<String> ssh(String... arguments) {
    return Stream.concat(Stream.of("ssh", "-F", clientConfig().toString()), Stream.of(arguments))
        .toList();
  }

  /** Sets the sh command line that later logins run, such as {@code exec zsh -f}. */
  public void farShell(String commandLine) throws IOException {
    Files.writeString(
        file("session"),
        """
        cd '%s' || exit 1
        case $SSH_ORIGINAL_COMMAND in
          '') %s ;;
          *) exec sh -c "$SSH_ORIGINAL_COMMAND" ;;
        esac
        """
            .formatted(home(), commandLine));
  }

  /** Delays each direction by half of this, on open links too: log in first, and it is quick. */
  public void roundTrip(Duration time) {
    roundTrip = time;
  }

  /** Cuts every open link, as a lost network does once it times out. */
  public void dropLinks() {
    links.forEach(Relay::close);
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        Process server =
            new ProcessBuilder(sshd.toString(), "-i", "-e", "-f", file("sshd_config").toString())
                .redirectError(ProcessBuilder.Redirect.appendTo(file("sshd.log").toFile()))
                .start();
        links.add(new Relay(client, server, () -> roundTrip.dividedBy(2)));
      }
    } catch (IOException closed) {
      // The listener was closed.
    }
  }

  /**
   * Without a socket sshd knows no addresses, and mosh-server needs the one that it was called on.
   */
  private String serverConfig() throws IOException {
    Path libexec =
        Stream.of("/usr/lib/openssh", "/usr/libexec/openssh", "/usr/libexec", "/usr/lib/ssh")
            .map(Path::of)
            .filter(candidate -> Files.exists(candidate.resolve("sftp-server")))
            .findFirst()
            .orElseThrow(() -> new IOException("sftp-server is not installed"));
    return """
        HostKey "%1$s/host_key"
        AuthorizedKeysFile "%1$s/client_key.pub"
        StrictModes no
        UsePAM no
        PasswordAuthentication no
        KbdInteractiveAuthentication no
        PermitUserRC no
        PrintMotd no
        PrintLastLog no
        AcceptEnv LANG LC_*
        SetEnv "HOME=%2$s" "ZDOTDIR=%2$s" "TMUX_TMPDIR=%2$s" "SSH_CONNECTION=127.0.0.1 1 127.0.0.1 %4$d"
        Subsystem sftp %3$s/sftp-server
        ForceCommand exec sh '%1$s/session'
        """
        .formatted(folder, home(), libexec, port());
  }

  private String clientConfigText() {
    return """
        Host *
          HostName 127.0.0.1
          Port %d
          User %s
          IdentityFile "%s"
          IdentitiesOnly yes
          IdentityAgent none
          UserKnownHostsFile "%s"
          GlobalKnownHostsFile /dev/null
          StrictHostKeyChecking yes
          UpdateHostKeys no
          BatchMode yes
          KexAlgorithms curve25519-sha256
          LogLevel ERROR
        """
        .formatted(port(), System.getProperty("user.name"), clientKey(), knownHosts());
  }

  private void makeKey(String name) throws IOException, InterruptedException {
    String keygen = Programs.require("ssh-keygen").toString();
    Process made =
        new ProcessBuilder(keygen, "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", "" + file(name))
            .start();
    if (made.waitFor() != 0) {
      throw new IOException(new String(made.getErrorStream().readAllBytes(), UTF_8));
    }
  }

  private Path file(String name) {
    return folder.resolve(name);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    dropLinks();
  }
}
