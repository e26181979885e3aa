package dev.gatemux.agents.hook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;

/**
 * The call that an agent is about to make, whichever dialect it came in.
 *
 * @param speaker the dialect that the call's own fields point to
 * @param event the agent's name for this moment; empty if it gives none
 * @param mode the agent's word for its own permission mode; empty if it gives none
 */
record Call(
    Dialect speaker,
    String event,
    String tool,
    Values input,
    Path folder,
    String session,
    String mode) {

  static final int MOST_BYTES = 16 << 20;

  static final String CURSOR_SHELL = "beforeShellExecution";
  static final String CURSOR_MCP = "beforeMCPExecution";
  private static final String CURSOR_READ = "beforeReadFile";

  /**
   * Reads all of the input.
   *
   * @param here the folder of a call that names none
   * @throws IllegalArgumentException with the cause, for anything but one call
   */
  static Call read(InputStream in, Path here) throws IOException {
    Values all = JsonReader.object(text(in), "the input");
    String event = all.text("hook_event_name");
    Dialect speaker = speaker(all, event);
    String tool =
        switch (event) {
          case CURSOR_SHELL -> "Shell";
          case CURSOR_READ -> "Read";
          case CURSOR_MCP -> "MCP:" + all.required("tool_name");
          case "", "PreToolUse", "preToolUse", "BeforeTool" ->
              all.required("tool_name", "toolName");
          default ->
              throw new IllegalArgumentException(
                  "this is a hook for before a tool runs, not for the event " + event);
        };
    if (tool.isBlank()) {
      throw new IllegalArgumentException("tool_name is empty");
    }
    List<String> roots = all.list(String.class, "workspace_roots");
    Path root = roots.isEmpty() ? here : here.resolve(roots.getFirst());
    return new Call(
        speaker,
        event,
        tool,
        event.equals(CURSOR_SHELL) || event.equals(CURSOR_READ) ? all : input(all),
        root.resolve(all.text("cwd")).normalize(),
        all.text("session_id", "sessionId", "conversation_id"),
        all.text("permission_mode"));
  }

  private static String text(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    if (bytes.length > MOST_BYTES) {
      throw new IllegalArgumentException(
          "the input is over the limit of " + (MOST_BYTES >> 20) + " MB");
    }
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.isBlank()) {
        throw new IllegalArgumentException("the input is empty; it should be one call as JSON");
      }
      return text;
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the input is not JSON: it is not UTF-8 text", e);
    }
  }

  /** Others run a hook that was set up for Claude Code, and would take its "ask" for a yes. */
  private static Dialect speaker(Values all, String event) {
    if (all.has("cursor_version", "conversation_id") || event.startsWith("before")) {
      return Dialect.CURSOR;
    }
    if (all.has("toolName")) {
      return Dialect.COPILOT;
    }
    if (event.equals("BeforeTool")) {
      return Dialect.GEMINI;
    }
    return all.has("turn_id") ? Dialect.CODEX : Dialect.CLAUDE;
  }

  /** Copilot and Cursor may send the arguments as a string of JSON, and a patch as bare text. */
  private static Values input(Values all) {
    Object input = all.find("tool_input", "toolArgs");
    if (input instanceof String text) {
      return Patch.isPatch(text)
          ? new Values().with("patch", text)
          : JsonReader.object(text, "tool_input");
    }
    if (input != null && !(input instanceof Values)) {
      throw new IllegalArgumentException("tool_input is not a JSON object");
    }
    return input instanceof Values values ? values : new Values();
  }
}
