package dev.gatemux.gate.config;

import dev.gatemux.gate.policy.Words;
import java.nio.file.Path;

/** A log service of this machine that gets a copy of every record of the audit log. */
public record Forward(Service service, Path socket) {
  /** What listens. */
  public enum Service {
    SYSLOG(Machine.SYSLOG_SOCKET),
    JOURNALD("/run/systemd/journal/socket");

    private final String usualSocket;

    Service(String usualSocket) {
      this.usualSocket = usualSocket;
    }
  }

  /** Reads {@code syslog} or {@code journald}, with a colon and a path for another socket. */
  static Forward parse(String text) {
    String[] halves = text.split(":", 2);
    Service service = Words.parse(Service.values(), halves[0], "a log service");
    String socket = halves.length == 1 ? service.usualSocket : halves[1].strip();
    if (!socket.startsWith("/") || socket.startsWith("//")) {
      throw new IllegalArgumentException(
          "expected a local socket's full path after the colon, as in \"syslog:/dev/log\"");
    }
    return new Forward(service, Path.of(socket));
  }
}
