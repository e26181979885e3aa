package dev.gatemux.ssh;

import java.security.PublicKey;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.schmizz.sshj.common.Buffer;
import net.schmizz.sshj.transport.verification.HostKeyVerifier;
import org.jspecify.annotations.Nullable;

/** Accepts only a host key that known_hosts lists for the host and that no line revokes. */
final class KnownKeys implements HostKeyVerifier {
  private final List<KnownHost> listed;
  private final Set<String> revoked;
  private volatile @Nullable String refusal;

  KnownKeys(Route route, List<KnownHost> known) {
    this.listed =
        known.stream()
            .filter(line -> line.isOwnKey() && route.keyNames().stream().anyMatch(line::isFor))
            .toList();
    this.revoked =
        known.stream().filter(KnownHost::isRevoked).map(KnownHost::key).collect(Collectors.toSet());
    this.refusal = listed.isEmpty() ? "its key is not in known_hosts; connect once with ssh" : null;
  }

  /** Why the host is not to be trusted, once that is known. */
  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  @Override
  public boolean verify(String hostname, int port, PublicKey key) {
    String offered =
        Base64.getEncoder()
            .encodeToString(new Buffer.PlainBuffer().putPublicKey(key).getCompactData());
    if (revoked.contains(offered)) {
      refusal = "its key is revoked in known_hosts";
    } else if (listed.stream().noneMatch(line -> line.key().equals(offered))) {
      refusal = "its key is not the one in known_hosts";
    }
    return refusal == null;
  }

  /** An RSA key is listed under the name of a signature that servers no longer offer. */
  @Override
  public List<String> findExistingAlgorithms(String hostname, int port) {
    return listed.stream()
        .flatMap(
            line ->
                line.type().equals("ssh-rsa")
                    ? Stream.of("rsa-sha2-512", "rsa-sha2-256", "ssh-rsa")
                    : Stream.of(line.type()))
        .distinct()
        .toList();
  }
}
