package dev.gatemux.agents.hook;

import dev.gatemux.gate.policy.Words;
import dev.gatemux.gate.shell.Quoting;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * How one agent wants its answers and its set-up.
 *
 * <p>All of them let a call go ahead when its hook takes too long, so the hook gives up first: its
 * patience lies under the agent's own time-out.
 */
public enum Dialect {
  CLAUDE("~/.claude/settings.json", 600),
  CODEX("~/.codex/hooks.json", 600),
  GEMINI("~/.gemini/settings.json", 60),
  COPILOT(".github/hooks/gatemux.json", 30),
  CURSOR("~/.cursor/hooks.json", 30);

  /** What a hook can say. */
  enum Permission {
    NONE,
    ALLOW,
    ASK,
    DENY
  }

  private static final int SET_UP_SECONDS = 600;
  private static final int MARGIN_SECONDS = 10;

  private final String file;
  private final int standardSeconds;

  Dialect(String file, int standardSeconds) {
    this.file = file;
    this.standardSeconds = standardSeconds;
  }

  /**
   * The dialect that a person means, by its word or by a longer name such as {@code claude-code}.
   *
   * @throws IllegalArgumentException with the choices
   */
  public static Dialect named(String name) {
    int dash = name.indexOf('-');
    return Words.parse(values(), dash > 0 ? name.substring(0, dash) : name, "a known agent");
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Where the {@link #settings} go. */
  public String file() {
    return file;
  }

  /** How long to wait for a person, where the agent's time-out may be its standard one. */
  Duration patience() {
    return Duration.ofSeconds(standardSeconds - MARGIN_SECONDS);
  }

  /** Whether the agent puts a question when told to. One that cannot would run the call. */
  boolean asks(Call call) {
    return switch (this) {
      case CLAUDE, COPILOT -> true;
      case CODEX, GEMINI -> false;
      case CURSOR -> call.event().equals(Call.CURSOR_SHELL) || call.event().equals(Call.CURSOR_MCP);
    };
  }

  /** All that goes to standard output. */
  String answer(Permission permission, String reason) throws IOException {
    // Codex reports a bare "allow" as a failure of the hook.
    if (permission == Permission.NONE || (this == CODEX && permission == Permission.ALLOW)) {
      return this == GEMINI || this == CURSOR ? "{}\n" : "";
    }
    String word = permission.name().toLowerCase(Locale.ROOT);
    Values answer =
        switch (this) {
          case CLAUDE, CODEX ->
              new Values()
                  .with(
                      "hookSpecificOutput",
                      decision(word, reason).with("hookEventName", "PreToolUse"));
          case COPILOT -> decision(word, reason);
          case GEMINI -> new Values().with("decision", word).with("reason", reason);
          case CURSOR ->
              new Values()
                  .with("permission", word)
                  .with("user_message", reason)
                  .with("agent_message", reason);
        };
    return answer.json(false) + "\n";
  }

  private static Values decision(String word, String reason) {
    return new Values().with("permissionDecision", word).with("permissionDecisionReason", reason);
  }

  /**
   * The JSON that has this agent call the hook before every tool.
   *
   * @param flags further arguments for the hook
   */
  public String settings(String launcher, String... flags) throws IOException {
    String wait = String.valueOf(SET_UP_SECONDS - MARGIN_SECONDS);
    List<String> words = new ArrayList<>(List.of(launcher, "hook", word(), "--wait", wait));
    words.addAll(List.of(flags));
    // A launcher that has gone gives 127, which would let every call through.
    String line = Quoting.join(words, dev.gatemux.gate.shell.Dialect.BASH) + " || exit 2";
    Values hook =
        new Values().with("type", "command").with(this == COPILOT ? "bash" : "command", line);
    Values settings =
        switch (this) {
          case CLAUDE, CODEX -> grouped("PreToolUse", hook.with("timeout", SET_UP_SECONDS));
          case GEMINI -> grouped("BeforeTool", hook.with("timeout", SET_UP_SECONDS * 1000));
          case COPILOT -> versioned(hook.with("timeoutSec", SET_UP_SECONDS));
          case CURSOR -> versioned(hook.with("timeout", SET_UP_SECONDS).with("failClosed", true));
        };
    return settings.json(true) + "\n";
  }

  private static Values grouped(String event, Values hook) {
    Values group = new Values().with("hooks", List.of(hook));
    return new Values().with("hooks", new Values().with(event, List.of(group)));
  }

  private static Values versioned(Values hook) {
    Values hooks = new Values().with("preToolUse", List.of(hook));
    return new Values().with("version", 1).with("hooks", hooks);
  }
}
