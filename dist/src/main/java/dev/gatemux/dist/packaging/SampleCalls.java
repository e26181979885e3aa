package dev.gatemux.dist.packaging;

import java.util.ArrayList;
import java.util.List;

/** What an agent says to {@code gatemux mcp} in the build's rehearsal. */
final class SampleCalls {
  private static final int ROUNDS = 20;

  private static final String HANDSHAKE =
      """
      {"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-11-25",\
      "capabilities":{"roots":{}},"clientInfo":{"name":"rehearsal","version":"1"}}}
      {"jsonrpc":"2.0","method":"notifications/initialized"}
      {"jsonrpc":"2.0","id":"tools","method":"tools/list"}
      {"jsonrpc":"2.0","id":"probe","method":"server/discover","params":{"_meta":{\
      "io.modelcontextprotocol/protocolVersion":"2026-07-28",\
      "io.modelcontextprotocol/clientCapabilities":{}}}}
      """;

  private static final String ROUND =
      """
      "write_file","arguments":{"path":"src/note","content":"one\\ntwo\\n"}
      "edit_file","arguments":{"path":"src/note","old_text":"two","new_text":"three"}
      "read_file","arguments":{"path":"src/note"}
      "search_files","arguments":{"pattern":"t.*e","path":"src"}
      "list_files","arguments":{}
      "run_command","arguments":{"command":"ls src"}
      """;

  private SampleCalls() {}

  static List<String> lines() {
    List<String> lines = new ArrayList<>(HANDSHAKE.lines().toList());
    for (String call : ROUND.repeat(ROUNDS).lines().toList()) {
      String start = "{\"jsonrpc\":\"2.0\",\"method\":\"tools/call\",\"id\":" + lines.size();
      lines.add(start + ",\"params\":{\"name\":" + call + "}}");
    }
    return lines;
  }
}
