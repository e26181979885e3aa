package dev.gatemux.agents.mcp;

import io.modelcontextprotocol.modern.McpSchema.MetaKeys;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message from the agent.
 *
 * @param id null for a notification, which gets no answer
 */
record Request(@Nullable Object id, String method, Map<?, ?> params) {
  boolean callsTool() {
    return method.equals("tools/call");
  }

  @Nullable Object meta(String key) {
    return params.get("_meta") instanceof Map<?, ?> meta ? meta.get(key) : null;
  }

  /** The name that the agent gives itself here, in a handshake or in place of one. */
  @Nullable String agent() {
    Object client =
        method.equals("initialize") ? params.get("clientInfo") : meta(MetaKeys.CLIENT_INFO);
    return client instanceof Map<?, ?> info && info.get("name") instanceof String name
        ? name
        : null;
  }
}
