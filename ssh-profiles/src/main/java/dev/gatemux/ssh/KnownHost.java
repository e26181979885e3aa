package dev.gatemux.ssh;

import com.hierynomus.sshj.transport.verification.KnownHostMatchers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringTokenizer;

/**
 * One line of known_hosts.
 *
 * <p>sshj matches the hashed names. Plain ones are matched here, because sshj gets negated patterns
 * wrong, and keys are compared as text, because decoding each would take most of a second.
 *
 * @param marker {@code @revoked}, {@code @cert-authority} or empty
 * @param key in base64
 */
record KnownHost(String marker, List<String> names, String type, String key) {
  private static final String HASHED = "|1|";

  static Optional<KnownHost> parse(String line) {
    List<String> fields = new ArrayList<>();
    for (StringTokenizer words = new StringTokenizer(line); words.hasMoreTokens(); ) {
      fields.add(words.nextToken());
    }
    boolean marked = !fields.isEmpty() && fields.getFirst().startsWith("@");
    String marker = marked ? fields.removeFirst().toLowerCase(Locale.ROOT) : "";
    return fields.size() < 3 || fields.getFirst().startsWith("#")
        ? Optional.empty()
        : Optional.of(
            new KnownHost(marker, Patterns.split(fields.getFirst()), fields.get(1), fields.get(2)));
  }

  /** An authority's key vouches for many hosts, and so says nothing of any one. */
  boolean isOwnKey() {
    return marker.isEmpty();
  }

  boolean isRevoked() {
    return marker.equals("@revoked");
  }

  boolean isHashed() {
    return names.getFirst().startsWith(HASHED);
  }

  boolean isFor(String name) {
    if (!isHashed()) {
      return Patterns.match(names, name);
    }
    try {
      Crypto.useTheJdk();
      return KnownHostMatchers.createMatcher(names.getFirst()).match(name);
    } catch (IOException | RuntimeException malformed) {
      return false;
    }
  }

  /** {@code db} of {@code [db]:2222}. */
  static String withoutPort(String name) {
    int close = name.lastIndexOf("]:");
    return name.startsWith("[") && close > 0 ? name.substring(1, close) : name;
  }
}
