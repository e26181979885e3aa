package dev.gatemux.ssh;

import com.hierynomus.sshj.userauth.agent.AgentProxy;
import com.hierynomus.sshj.userauth.agent.AuthAgent;
import com.hierynomus.sshj.userauth.agent.UnixSocketAgentConnection;
import dev.gatemux.gate.analysis.Destinations;
import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import net.schmizz.sshj.SSHClient;
import net.schmizz.sshj.common.IOUtils;
import net.schmizz.sshj.sftp.SFTPClient;
import net.schmizz.sshj.userauth.UserAuthException;
import net.schmizz.sshj.userauth.method.AuthMethod;
import net.schmizz.sshj.userauth.method.AuthPublickey;
import org.jspecify.annotations.Nullable;

/** An SFTP connection, through any jump hosts, that lasts only while its result is wanted. */
final class SftpLink implements Closeable {
  private static final int MAX_JUMPS = 8;
  private static final List<String> USUAL_KEYS = List.of("id_ed25519", "id_ecdsa", "id_rsa");

  private final List<Closeable> opened = new CopyOnWriteArrayList<>();
  private final SshFiles files;
  private final @Nullable String agentSocket;
  private final Duration patience;
  private final CompletableFuture<?> wanted;

  /** A host that takes longer than the patience to let us in fails {@code wanted}. */
  SftpLink(
      SshFiles files,
      @Nullable String agentSocket,
      Duration patience,
      CompletableFuture<?> wanted) {
    this.files = files;
    this.agentSocket = agentSocket;
    this.patience = patience;
    this.wanted = wanted;
    Crypto.useTheJdk();
  }

  SFTPClient open(SshFiles.Hop hop) throws IOException {
    SSHClient client = reach(hop.route(), hop.config(), null, 0);
    try {
      SFTPClient sftp = client.newSFTPClient();
      sftp.getSFTPEngine().setTimeoutMs((int) patience.toMillis());
      return sftp;
    } catch (IOException e) {
      throw failure(hop.route(), "it offers no SFTP");
    }
  }

  /** As in ssh, only the first of several jump hosts may have a jump host of its own. */
  private SSHClient reach(Route route, SshConfig.Loaded config, @Nullable SSHClient via, int depth)
      throws IOException {
    if (Stream.of("hostname", "port", "user", "proxyjump").anyMatch(route::isDoubtful)) {
      throw failure(route, "its address rests on a Match block that gatemux does not run");
    }
    if (via == null
        && route.first("proxyjump").isEmpty()
        && route.first("proxycommand").isPresent()) {
      throw failure(route, "it needs a ProxyCommand, which gatemux does not run");
    }
    if (depth > MAX_JUMPS) {
      throw failure(route, "its jump hosts go round in a circle");
    }
    SSHClient last = via;
    if (via == null && route.first("proxyjump").isPresent()) {
      for (String jump : Patterns.split(route.expand(route.first("proxyjump").get()))) {
        last = reach(jumpRoute(jump, config), config, last, depth + 1);
      }
    }
    return connect(route, last);
  }

  private static Route jumpRoute(String jump, SshConfig.Loaded config) throws IOException {
    var address =
        Destinations.of(List.of("ssh", jump.contains("://") ? jump : "ssh://" + jump))
            .orElseThrow(() -> new IOException("\"" + jump + "\" is not a jump host"));
    return config.route(address.host(), SshFiles.address(address));
  }

  private SSHClient connect(Route route, @Nullable SSHClient via) throws IOException {
    KnownKeys keys =
        new KnownKeys(route, files.knownHosts(route).stream().flatMap(List::stream).toList());
    if (keys.refusal().isPresent()) {
      throw failure(route, keys.refusal().get());
    }
    SSHClient client = new SSHClient();
    client.addHostKeyVerifier(keys);
    CompletableFuture<Boolean> loggedIn = new CompletableFuture<>();
    try {
      String host = route.hostNames().getFirst();
      int port = Integer.parseInt(route.port());
      // A name lookup cannot be interrupted, so time is kept from outside.
      var _ =
          loggedIn
              .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
              .exceptionally(
                  _ -> wanted.completeExceptionally(failure(route, "it does not answer")));
      keep(() -> drop(client));
      client.setConnectTimeout((int) patience.toMillis() * 2);
      if (via == null) {
        client.connect(host, port);
      } else {
        client.connectVia(via.newDirectConnection(host, port));
      }
      client.auth(route.user(), keysFor(route, client));
      return client;
    } catch (UnknownHostException e) {
      throw failure(route, "its name is not known");
    } catch (UserAuthException e) {
      throw failure(route, "it takes no key of ssh-agent, nor any key file without a passphrase");
    } catch (IOException | IllegalArgumentException e) {
      throw failure(route, keys.refusal().orElse(String.valueOf(e.getMessage())));
    } finally {
      loggedIn.complete(true);
    }
  }

  private List<AuthMethod> keysFor(Route route, SSHClient client) {
    List<AuthMethod> methods = new ArrayList<>();
    List<Path> usual = USUAL_KEYS.stream().map(files::userFile).toList();
    for (Path key : route.files("identityfile", usual)) {
      try {
        if (Files.isRegularFile(key)) {
          methods.add(new AuthPublickey(client.loadKeys(key.toString())));
        }
      } catch (IOException unusable) {
        // The agent may hold the same key.
      }
    }
    try {
      if (agentSocket != null) {
        AgentProxy agent = new AgentProxy(new UnixSocketAgentConnection(agentSocket));
        keep(agent);
        methods.addAll(AuthAgent.fromIdentities(agent));
      }
    } catch (IOException stale) {
      // A socket outlives the login that forwarded it; the key files may still do.
    }
    return methods;
  }

  private void keep(Closeable resource) {
    opened.add(resource);
    var _ = wanted.whenComplete((_, _) -> IOUtils.closeQuietly(resource));
  }

  /** Closing the socket ends sshj's threads at once; a polite goodbye could wait on a dead link. */
  private static void drop(SSHClient client) throws IOException {
    Socket socket = client.getSocket();
    if (socket != null) {
      socket.close();
    }
  }

  private static IOException failure(Route route, String why) {
    return new IOException("There is no preview for " + route.name() + ": " + why);
  }

  @Override
  public void close() {
    opened.forEach(IOUtils::closeQuietly);
  }
}
