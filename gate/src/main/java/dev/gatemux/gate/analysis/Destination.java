package dev.gatemux.gate.analysis;

import org.jspecify.annotations.Nullable;

/**
 * Where a command line connects to.
 *
 * @param host as named, without user, port or brackets
 * @param configFile ssh's {@code -F}
 * @param hostName ssh's {@code -o HostName=}
 * @param jump ssh's {@code -J}
 * @param identityFile ssh's {@code -i}
 */
public record Destination(
    String host,
    @Nullable String user,
    @Nullable String port,
    @Nullable String configFile,
    @Nullable String hostName,
    @Nullable String jump,
    @Nullable String identityFile) {

  /** From {@code host}, {@code user@host}, {@code [::1]:22} or {@code ssh://user@host:port/}. */
  static Destination parse(String address) {
    int scheme = address.indexOf("://");
    String rest = scheme < 0 ? address : address.substring(scheme + 3).split("/", -1)[0];
    int at = rest.lastIndexOf('@');
    String user = at < 0 ? null : rest.substring(0, at);
    String host = rest.substring(at + 1);
    int colon = host.lastIndexOf(':');
    boolean hasPort = colon > 0 && (host.charAt(colon - 1) == ']' || host.indexOf(':') == colon);
    String port = hasPort ? host.substring(colon + 1) : null;
    host = hasPort ? host.substring(0, colon) : host;
    return new Destination(
        host.replace("[", "").replace("]", ""), user, port, null, null, null, null);
  }
}
