package dev.gatemux.ssh;

import dev.gatemux.gate.analysis.Destinations;
import dev.gatemux.gate.passage.Destination;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.gate.risk.Effect;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the remote files that a line would delete. It connects only when {@link #start} is called,
 * opens nothing but SFTP, only lists folders, and logs in with keys or not at all.
 */
public final class RemotePreview {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  /**
   * What would go.
   *
   * @param files how many, folders not counted
   * @param paths the first of them and of their folders, as {@code host:path}
   * @param notes what could not be read or known, which the figures then leave out
   */
  public record Report(long files, long bytes, List<String> paths, List<String> notes) {}

  private final SshFiles files;
  private final @Nullable String agentSocket;
  private final Duration patience;

  /** For the user of this home, whose ssh-agent, if any, listens at that socket. */
  public RemotePreview(Path home, @Nullable String agentSocket) {
    this(new SshFiles(home, Path.of("/etc/ssh")), agentSocket, PATIENCE);
  }

  RemotePreview(SshFiles files, @Nullable String agentSocket, Duration patience) {
    this.files = files;
    this.agentSocket = agentSocket;
    this.patience = patience;
  }

  /** Whether the line deletes anything on another host. This reads nothing. */
  public static boolean offers(Decision decision) {
    return !removals(decision).isEmpty();
  }

  /**
   * Starts the listing on a thread of its own. Cancelling the future drops the connection. It fails
   * with an {@link IOException} whose message is a sentence for the user.
   *
   * @param paneHosts the hosts that the pane is connected through, nearest first
   */
  public CompletableFuture<Report> start(Decision decision, List<Destination> paneHosts) {
    CompletableFuture<Report> report = new CompletableFuture<>();
    Thread thread =
        Thread.ofPlatform()
            .daemon()
            .name("remote-preview")
            .start(
                () -> {
                  try {
                    report.complete(list(decision, paneHosts, report));
                  } catch (IOException e) {
                    report.completeExceptionally(e);
                  } catch (RuntimeException e) {
                    report.completeExceptionally(new IOException("The preview failed: " + e, e));
                  }
                });
    var _ = report.whenComplete((_, _) -> thread.interrupt());
    return report;
  }

  private Report list(Decision decision, List<Destination> paneHosts, CompletableFuture<?> wanted)
      throws IOException {
    Tally tally = new Tally();
    for (Map.Entry<String, List<Effect>> onHost : removals(decision).entrySet()) {
      String host = onHost.getKey();
      List<SshFiles.Hop> hops = files.hops(destination(host, decision, paneHosts));
      if (hops.size() > 1) {
        throw unreachable(host);
      }
      try (SftpLink link = new SftpLink(files, agentSocket, patience, wanted)) {
        Removals removals = new Removals(link.open(hops.getFirst()), host, tally);
        removals.add(onHost.getValue(), !paneHosts.isEmpty());
      }
    }
    return tally.report();
  }

  private static Map<String, List<Effect>> removals(Decision decision) {
    Map<String, List<Effect>> byHost = new LinkedHashMap<>();
    for (Effect effect : decision.assessment().effects()) {
      String host = effect.target().host();
      if (host != null && Removals.covers(effect)) {
        byHost.computeIfAbsent(host, _ -> new ArrayList<>()).add(effect);
      }
    }
    return byHost;
  }

  /** The command on this machine that reaches the host. Another machine's ssh has other keys. */
  private static Destination destination(
      String host, Decision decision, List<Destination> paneHosts) throws IOException {
    Stream<Destination> local =
        paneHosts.isEmpty()
            ? decision.assessment().invocations().stream()
                .filter(call -> call.host() == null)
                .map(call -> new Destination(host, call.argv(), call.folder()))
            : paneHosts.stream().limit(1).filter(nearest -> nearest.name().equals(host));
    return local.filter(RemotePreview::usesSsh).findFirst().orElseThrow(() -> unreachable(host));
  }

  private static boolean usesSsh(Destination destination) {
    List<String> argv = destination.argv();
    String program = argv.isEmpty() ? "" : argv.getFirst();
    return Set.of("ssh", "autossh", "mosh", "rsync", "sftp")
            .contains(program.substring(program.lastIndexOf('/') + 1))
        && Destinations.all(argv).stream().anyMatch(hop -> hop.host().equals(destination.name()));
  }

  private static IOException unreachable(String host) {
    return new IOException(
        "There is no preview for " + host + ": this machine's ssh does not reach it directly");
  }
}
