package dev.gatemux.agents.hook;

import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.ToolUse.Kind;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Says what each agent's tools do. One table serves all dialects, because their names do not clash
 * and agents offer each other's.
 */
final class Tools {
  /** How much of an unknown tool's input a prompt and a row show. */
  private static final int LONGEST_ACCOUNT = 20_000;

  /** How agents name the tools of an MCP server that is called gatemux. */
  private static final List<String> OWN = List.of("mcp__gatemux__", "mcp_gatemux_", "gatemux-");

  private static final List<String> OWN_TOOLS =
      List.of(
          "run_command",
          "read_file",
          "search_files",
          "list_files",
          "write_file",
          "edit_file",
          "move_file",
          "delete_file",
          "list_panes",
          "read_pane",
          "propose_plan");

  private static final String[] FILE = {
    "file_path", "path", "notebook_path", "absolute_path", "target_file"
  };
  private static final String[] FOLDER = {"path", "dir_path", "paths", "target_directory"};

  private final String tool;
  private final Values input;
  private final Path folder;
  private final Path home;

  private Tools(Call call, Path home) {
    this.tool = call.tool();
    this.input = call.input();
    this.folder = call.folder();
    this.home = home;
  }

  /** Whether the call goes to {@code gatemux mcp}, which takes it through the gate itself. */
  static boolean isOwn(String tool) {
    for (String prefix : OWN) {
      if (tool.startsWith(prefix) && OWN_TOOLS.contains(tool.substring(prefix.length()))) {
        return true;
      }
    }
    return false;
  }

  static List<Step> steps(Call call, Path home) throws IOException {
    try {
      return new Tools(call, home).steps();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "in this call of " + call.tool() + ", " + e.getMessage(), e);
    }
  }

  private List<Step> steps() throws IOException {
    return switch (tool) {
      case "Bash", "bash", "Shell", "shell", "run_shell_command", "exec_command" -> run(command());
      case "Monitor" -> input.has("command") ? run(command()) : unknown();
      case "PowerShell", "powershell" ->
          run(Quoting.join(List.of("pwsh", "-Command", command()), Dialect.BASH));
      case "write_bash" -> run(input.required("input"));
      case "Read", "NotebookRead", "read_file", "view", "view_image" -> onFile(Kind.READ, null);
      case "read_many_files" -> readMany();
      case "Grep", "grep", "rg", "grep_search", "search_file_content" ->
          inFolders(Kind.SEARCH, input.text("glob", "include", "include_pattern"));
      case "Glob", "glob", "LS", "list_directory" -> inFolders(Kind.LIST, "");
      case "Write", "write_file", "create" -> onFile(Kind.WRITE, rewrite());
      case "Edit", "MultiEdit", "NotebookEdit", "StrReplace", "replace", "edit" ->
          input.has("patch") ? patch() : onFile(Kind.EDIT, rewrite());
      case "str_replace_editor" ->
          input.text("command").equals("view")
              ? onFile(Kind.READ, null)
              : onFile(Kind.EDIT, rewrite());
      case "apply_patch" -> patch();
      case "Delete" -> onFile(Kind.DELETE, null);
      case "WebFetch", "web_fetch" -> one(Kind.FETCH, input.required("url", "prompt"));
      case "WebSearch", "web_search", "google_web_search" ->
          one(Kind.FETCH, input.required("query", "search_term"));
      // These keep notes, talk to the person, or start work whose own calls come here in turn.
      case "Agent",
          "AskUserQuestion",
          "BashOutput",
          "EnterPlanMode",
          "ExitPlanMode",
          "KillShell",
          "Skill",
          "Task",
          "TaskCreate",
          "TaskGet",
          "TaskList",
          "TaskOutput",
          "TaskStop",
          "TaskUpdate",
          "TodoWrite",
          "ToolSearch",
          "activate_skill",
          "ask_user",
          "complete_task",
          "enter_plan_mode",
          "exit_plan_mode",
          "get_internal_docs",
          "list_bash",
          "read_bash",
          "report_intent",
          "spawn_agent",
          "stop_bash",
          "task",
          "update_plan",
          "update_todo",
          "update_topic",
          "write_todos" ->
          one(Kind.LOOK, "");
      default -> unknown();
    };
  }

  private String command() {
    return input.find("command") instanceof List<?>
        ? Quoting.join(input.list(String.class, "command"), Dialect.BASH)
        : input.required("command", "cmd");
  }

  private List<Step> run(String line) {
    if (line.indexOf(0) >= 0) {
      throw new IllegalArgumentException("the command holds a NUL character");
    }
    String named = input.text("dir_path", "directory", "working_directory", "workdir");
    Path where = folder.resolve(expanded(named)).normalize();
    return List.of(
        new Step.Command(
            where.equals(folder)
                ? line
                : "cd " + Quoting.quote(where.toString(), Dialect.BASH) + "; " + line));
  }

  private List<Step> onFile(Kind kind, @Nullable Rewrite rewrite) {
    String path = input.required(FILE);
    if (path.isEmpty()) {
      throw new IllegalArgumentException("the path is empty");
    }
    return List.of(new Step.Use(ToolUse.of(tool, kind, expanded(path)), rewrite));
  }

  private List<Step> inFolders(Kind kind, String glob) {
    List<String> paths =
        input.has("file_path") ? List.of(input.required(FILE)) : input.list(String.class, FOLDER);
    List<Step> steps = new ArrayList<>();
    for (String path : paths.isEmpty() ? List.of("") : paths) {
      String root = path.isEmpty() ? "." : expanded(path);
      steps.add(new Step.Use(new ToolUse(tool, kind, root, glob.isEmpty() ? null : glob), null));
    }
    return steps;
  }

  /** Each entry is a file, a folder or a glob, and a glob is a search below its fixed part. */
  private List<Step> readMany() {
    List<String> entries = new ArrayList<>(input.list(String.class, "include"));
    entries.addAll(input.list(String.class, "paths"));
    if (entries.isEmpty()) {
      throw new IllegalArgumentException("include is missing");
    }
    List<Step> steps = new ArrayList<>();
    for (String entry : entries) {
      String path = expanded(entry);
      int wild = 0;
      while (wild < path.length() && "*?[{".indexOf(path.charAt(wild)) < 0) {
        wild++;
      }
      int glob = path.lastIndexOf('/', wild) + 1;
      String root = glob == 0 ? "." : path.substring(0, glob);
      steps.add(
          new Step.Use(
              wild == path.length()
                  ? ToolUse.of(tool, Kind.SEARCH, path)
                  : new ToolUse(tool, Kind.SEARCH, root, path.substring(glob)),
              null));
    }
    return steps;
  }

  private Rewrite rewrite() {
    String[] whole = {"content", "file_text", "contents"};
    if (input.has(whole)) {
      return new Rewrite.Whole(input.required(whole));
    }
    String[] fresh = {"new_string", "new_str", "new_source"};
    List<Rewrite.Piece> pieces = new ArrayList<>();
    for (Values edit : input.has("edits") ? input.list(Values.class, "edits") : List.of(input)) {
      String old = edit.text("old_string", "old_str");
      if (edit.has(fresh) || !old.isEmpty()) {
        pieces.add(
            new Rewrite.Piece(old, edit.text(fresh), edit.flag("replace_all", "allow_multiple")));
      }
    }
    return new Rewrite.Pieces(pieces);
  }

  private List<Step> patch() {
    return Patch.steps(tool, input.required("command", "patch", "input"));
  }

  private List<Step> unknown() throws IOException {
    String all = input.json(false);
    int over = all.length() - LONGEST_ACCOUNT;
    return one(
        Kind.UNKNOWN,
        over <= 0 ? all : all.substring(0, LONGEST_ACCOUNT) + "… and " + over + " characters more");
  }

  private List<Step> one(Kind kind, String subject) {
    return List.of(new Step.Use(ToolUse.of(tool, kind, subject), null));
  }

  /** Agents' tools read a leading tilde as a shell does. */
  private String expanded(String path) {
    if (path.indexOf(0) >= 0) {
      throw new IllegalArgumentException("a path holds a NUL character");
    }
    return path.equals("~") || path.startsWith("~/") ? home + path.substring(1) : path;
  }
}
