package dev.gatemux.dist.forward;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.config.Forward;
import dev.gatemux.panes.os.PrivateFolder;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts records into a log service's datagrams, as authpriv.info, which most systems keep from
 * ordinary users. A long record goes in numbered parts, so that padding a command hides none of it.
 */
final class Messages {
  /** With its heading, under the 8 KB at which rsyslog cuts a message. */
  private static final int MAX_PART_BYTES = 7000;

  private final String before;
  private final String after;

  Messages(Forward.Service service) {
    String heading =
        switch (service) {
          case SYSLOG -> "<86>gatemux[" + ProcessHandle.current().pid() + "]: ";
          case JOURNALD -> "PRIORITY=6\nSYSLOG_FACILITY=10\nSYSLOG_IDENTIFIER=gatemux\nMESSAGE=";
        };
    before = heading + "uid=" + PrivateFolder.user() + " ";
    after = service == Forward.Service.JOURNALD ? "\n" : "";
  }

  List<byte[]> of(byte[] lines) {
    List<byte[]> messages = new ArrayList<>();
    int start = 0;
    for (int end = 0; end < lines.length; end++) {
      if (lines[end] == '\n') {
        List<String> parts = parts(lines, start, end);
        for (int i = 0; i < parts.size(); i++) {
          // Brackets keep the spaces at a part's ends, which a service would trim.
          String text =
              parts.size() == 1
                  ? parts.get(i)
                  : "part=" + (i + 1) + "/" + parts.size() + " [" + parts.get(i) + "]";
          messages.add((before + text + after).getBytes(UTF_8));
        }
        start = end + 1;
      }
    }
    return messages;
  }

  private static List<String> parts(byte[] bytes, int start, int end) {
    List<String> parts = new ArrayList<>();
    for (int from = start, to; from < end; from = to) {
      to = Math.min(end, from + MAX_PART_BYTES);
      while ((bytes[to] & 0xc0) == 0x80) {
        to--;
      }
      parts.add(new String(bytes, from, to - from, UTF_8));
    }
    return parts;
  }
}
