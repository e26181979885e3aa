package dev.gatemux.agents.hook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.agents.run.link.AgentLink;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.gate.passage.Outcome;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Row;
import dev.gatemux.gate.policy.Author;
import dev.gatemux.gate.shell.Quoting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The hook with no server. Nothing here runs a command: they are only judged. */
class HookTest implements Hook.Host, Recorder {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<Row> rows = new ArrayList<>();
  private final Map<Long, Integer> exits = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private Folders folders;
  private Path work;
  private Duration patience;

  @BeforeEach
  void scratch(@TempDir Path root) throws IOException {
    work = Files.createDirectories(root.resolve("work"));
    environment.put("HOME", Files.createDirectories(root.resolve("home")).toString());
    folders = Folders.of(environment).withSystem(root.resolve("etc"), 0);
    Files.writeString(work.resolve("a.txt"), "one\ntwo\n");
  }

  @Override
  public AgentLink.Door door() {
    return _ -> Optional.empty();
  }

  @Override
  public Gate ownGate() {
    return new Gate(Settings.load(folders, _ -> true), HostNames.LITERAL, this);
  }

  @Override
  public void mayWait(Duration patience) {
    this.patience = patience;
  }

  @Override
  public long append(Row row, boolean durable) {
    rows.add(row);
    return rows.size();
  }

  @Override
  public void appendExit(long row, Instant time, int code) {
    exits.put(row, code);
  }

  private void config(String toml) throws IOException {
    Files.createDirectories(folders.config());
    Files.writeString(folders.configFile(), toml);
  }

  /** Single quotes stand for double ones. */
  private String answer(String json, String... args) throws IOException {
    var in = new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8));
    return new Hook(environment, folders, this).answer(List.of(args), in, work);
  }

  private String decision(String tool, String input, String... args) throws IOException {
    String out = answer("{'tool_name':'" + tool + "','tool_input':" + input + "}", args);
    return JSON.readTree(out).at("/hookSpecificOutput/permissionDecision").asText("none");
  }

  @ParameterizedTest
  @CsvSource({
    "personal, default, ls, none, RAN",
    "personal, default, mkdir d, ask, UNANSWERED",
    "personal, default, cat .env, ask, UNANSWERED",
    "personal, bypassPermissions, rm a.txt, none, RAN",
    "personal, bypassPermissions, rm -rf /, deny, BLOCKED",
    "personal, bypassPermissions, sudo rm -rf d, deny, BLOCKED",
    "personal, plan, mkdir d, deny, BLOCKED",
    "personal, dontAsk, mkdir d, deny, BLOCKED",
    "work, bypassPermissions, rm a.txt, ask, UNANSWERED",
    "production, bypassPermissions, mkdir d, ask, UNANSWERED",
    "locked-down, default, rm a.txt, deny, BLOCKED",
    "locked-down, default, git status, none, RAN"
  })
  void answersACommandAndLogsOnlyWhatItKnows(
      String profile, String mode, String command, String expected, Outcome outcome)
      throws IOException {
    config("profile = \"" + profile + "\"");
    assertThat(decision("Bash", "{'command':'" + command + "'}", "--permission-mode=" + mode))
        .isEqualTo(expected);
    assertThat(rows)
        .singleElement()
        .extracting(Row::command, Row::outcome, Row::author)
        .containsExactly(command, outcome, Author.AGENT);
    assertThat(rows.getFirst().agent().how().equals("left-to-agent"))
        .isEqualTo(!expected.equals("deny"));
    assertThat(exits).isEmpty();
  }

  @Test
  void aQuestionThatItsAgentCannotPutIsDeclined() throws IOException {
    assertThat(decision("Bash", "{'command':'mkdir d'}", "codex")).isEqualTo("deny");
    assertThat(rows)
        .singleElement()
        .extracting(Row::outcome, row -> row.agent().how())
        .containsExactly(Outcome.DECLINED, "nobody-attached");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Read | {'file_path':'a.txt'} | none | Read a.txt
          Read | {'file_path':'d/../.env'} | ask | Read d/../.env
          view | {'path':'.env'} | ask | view .env
          read_file | {'file_path':'id.pem'} | ask | read_file id.pem
          read_many_files | {'include':['.env']} | ask | read_many_files .env
          read_many_files | {'include':['d/*.md']} | none | read_many_files d/ '*.md'
          Grep | {'pattern':'x'} | none | Grep .
          Grep | {'pattern':'x','path':'.env'} | ask | Grep .env
          Glob | {'pattern':'*','path':null} | none | Glob .
          Write | {'file_path':'b','content':''} | ask | Write b
          create | {'path':'b','file_text':'x'} | ask | create b
          Edit | {'file_path':'a.txt','old_string':'one','new_string':''} | ask | Edit a.txt
          MultiEdit | {'file_path':'a.txt','edits':[{'old_string':'o'}]} | ask | MultiEdit a.txt
          NotebookEdit | {'notebook_path':'n','new_source':'x'} | ask | NotebookEdit n
          Delete | {'file_path':'a.txt'} | ask | Delete a.txt
          WebFetch | {'url':'https://example.org'} | ask | WebFetch https://example.org
          TodoWrite | {'todos':[]} | none | TodoWrite
          mcp__db__drop | {'n':1} | ask | mcp__db__drop '{"n":1}'
          gatemux-other-x | {} | ask | gatemux-other-x '{}'
          shell | {'command':['ls','a b']} | none | ls 'a b'
          powershell | {'command':'Clear-Disk 1'} | deny | pwsh -Command 'Clear-Disk 1'
          """)
  void knowsWhatEachToolDoes(String tool, String input, String expected, String logged)
      throws IOException {
    assertThat(decision(tool, input)).isEqualTo(expected);
    assertThat(rows).singleElement().extracting(Row::command).isEqualTo(logged);
  }

  @Test
  void readsATildeAsTheHome() throws IOException {
    assertThat(decision("Read", "{'file_path':'~/.aws/credentials'}")).isEqualTo("ask");
    String own = "{'file_path':'~/.config/gatemux/config.toml','content':''}";
    assertThat(decision("Write", own, "--dangerously-skip-permissions")).isEqualTo("deny");
  }

  @Test
  void judgesACommandInTheFolderThatItNames() throws IOException {
    String wipe = "{'command':'rm -rf *','dir_path':'/'}";
    assertThat(decision("run_shell_command", wipe, "--dangerously-skip-permissions"))
        .isEqualTo("deny");
    assertThat(answer("{'tool_name':'Bash','tool_input':{'command':'rm -rf *'},'cwd':'/'}"))
        .contains("\"deny\"");
  }

  @Test
  void deniesEverythingUnderDryRun() throws IOException {
    config("dry-run = true");
    assertThat(decision("Bash", "{'command':'ls'}")).isEqualTo("deny");
    assertThat(decision("Write", "{'file_path':'a.txt','content':''}")).isEqualTo("deny");
    assertThat(rows).extracting(Row::outcome).containsExactly(Outcome.DRY_RUN, Outcome.DRY_RUN);
    assertThat(folders.state().resolve("checkpoints")).doesNotExist();
  }

  @Test
  void leavesItsOwnToolsToTheirOwnGate() throws IOException {
    try (var in = Hook.class.getResourceAsStream("/dev/gatemux/agents/mcp/tools.json")) {
      assertThat(JSON.readTree(in).valueStream())
          .isNotEmpty()
          .allSatisfy(
              tool ->
                  assertThat(decision("mcp__gatemux__" + tool.get("name").asText(), "{}"))
                      .isEqualTo("none"));
    }
    assertThat(rows).isEmpty();
  }

  @Test
  void takesTheAgentsOwnModeOnlyWhenToldTo() throws IOException {
    String call =
        "{'tool_name':'Bash','tool_input':{'command':'mkdir d'},"
            + "'permission_mode':'bypassPermissions'}";
    assertThat(answer(call)).contains("\"ask\"");
    assertThat(answer(call, "--permission-mode", "inherit")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'tool_name':'Bash','tool_input':{%s} | /hookSpecificOutput/permissionDecision | ask
          'turn_id':'1','tool_name':'Bash','tool_input':{%s} \
            | /hookSpecificOutput/permissionDecision | deny
          'hook_event_name':'BeforeTool','tool_name':'run_shell_command','tool_input':{%s} \
            | /decision | deny
          'toolName':'bash','toolArgs':{%s} | /permissionDecision | ask
          'cursor_version':'3','tool_name':'Shell','tool_input':{%s} | /permission | deny
          'hook_event_name':'beforeShellExecution','cwd':'',%s | /permission | ask
          """)
  void neverAsksAnAgentThatWouldTakeItForAYes(String shape, String field, String mustAsk)
      throws IOException {
    Map<String, String> expected = Map.of("ls", "", "mkdir d", mustAsk, "rm -rf /", "deny");
    for (var line : expected.entrySet()) {
      String call = "{" + shape.formatted("'command':'" + line.getKey() + "'") + "}";
      assertThat(JSON.readTree(answer(call)).at(field).asText()).isEqualTo(line.getValue());
    }
  }

  @Test
  void takesTheDialectAndItsPatienceFromTheArguments() throws IOException {
    assertThat(decision("Bash", "{'command':'mkdir d'}", "codex")).isEqualTo("deny");
    String copilot = "{'toolName':'bash','toolArgs':'{\\'command\\':\\'mkdir d\\'}'}";
    assertThat(answer(copilot, "copilot")).startsWith("{\"permissionDecision\":\"ask\"");
    assertThat(patience).isLessThan(Duration.ofSeconds(30));
    answer(copilot, "copilot-cli", "--wait", "90");
    assertThat(patience).hasSeconds(90);
  }

  @Test
  void judgesEveryFileOfAPatch() throws IOException {
    String patch =
        "*** Begin Patch\\n*** Add File: new\\n+x\\n*** Update File: a.txt\\n*** Move to: b.txt\\n"
            + "@@\\n one\\n-two\\n+2\\n  *** Delete File: %s\\n*** End Patch";
    String[] bypass = {"--dangerously-skip-permissions"};
    assertThat(decision("apply_patch", "{'command':'" + patch.formatted("old") + "'}", bypass))
        .isEqualTo("none");
    assertThat(rows)
        .extracting(row -> row.command().replace("apply_patch ", ""))
        .containsExactly("new", "a.txt", "a.txt b.txt", "old");
    assertThat(exits).isEmpty();
    assertThat(decision("apply_patch", "'" + patch.formatted(folders.configFile()) + "'", bypass))
        .isEqualTo("deny");
    assertThat(exits).as("the files before the refused one").isEqualTo(Map.of(5L, 1, 6L, 1, 7L, 1));
  }

  @Test
  void keepsAFilesOldTextBeforeAnEdit() throws IOException {
    decision("Edit", "{'file_path':'a.txt','old_string':'one','new_string':'1'}");
    try (Stream<Path> kept = Files.walk(folders.state())) {
      assertThat(kept.filter(Files::isRegularFile))
          .anySatisfy(file -> assertThat(file).hasContent("one\ntwo\n"));
    }
  }

  @Test
  void foreseesAnEditOnlyWhereItIsCertain() {
    var once = new Rewrite.Pieces(List.of(new Rewrite.Piece("o", "0", false)));
    assertThat(once.result("one\n")).contains("0ne\n");
    assertThat(once.result("one two\n")).isEmpty();
    assertThat(once.diff("one two\n").text()).contains("-o\n", "+0");
    var all = new Rewrite.Pieces(List.of(new Rewrite.Piece("o", "0".repeat(9999), true)));
    assertThat(all.result("o".repeat(9999))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          " " | the input is empty
          {'tool_name': | malformed JSON
          [] | not a JSON object
          {'tool_name':'Glob'} {} | expected the end at character 22
          {'tool_name':'Glob','tool_name':'Bash'} | given twice
          {} | tool_name is missing
          {'tool_name':7} | tool_name is not text
          {'tool_name':'Bash'} | command is missing
          {'tool_name':'Bash','tool_input':{'command':7}} | command is not text
          {'tool_name':'Bash','tool_input':{'command':'a\\u0000'}} | NUL
          {'tool_name':'Bash','tool_input':[]} | tool_input is not a JSON object
          {'tool_name':'Write','tool_input':{'content':''}} | file_path is missing
          {'tool_name':'apply_patch','tool_input':{'command':'x'}} | a patch has to name
          {'hook_event_name':'PostToolUse'} | not for the event PostToolUse
          """)
  void namesTheCauseOfABadCall(String input, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> answer(input))
        .withMessageContaining(cause);
    assertThat(rows).isEmpty();
  }

  @Test
  void aLaxerFlagDoesNotOutvoteAStricterOne() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> answer("{}", "--permission-mode=plan", "--dangerously-skip-permissions"))
        .withMessageContaining("choose one mode");
  }

  @Test
  void refusesInputPastItsLimits() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> answer(" ".repeat(Call.MOST_BYTES + 1)))
        .withMessageContaining("over the limit");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> answer("{'a':" + "[".repeat(100_000)))
        .withMessageContaining("nested more than");
  }

  @Test
  void readsJsonAsJacksonDoes() throws IOException {
    var strict = JSON.reader().with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    String sound =
        "{\"first\": [-1.5e+3, 0, true, null, {}, []],\n\"second\":\"a\\\"\\\\\\n\\u00e9\\/ü😀\"}";
    String noise = "{}[]\":,0-1.eu \\\n";
    Random random = new Random(8);
    for (int i = 0; i < 5_000; i++) {
      var damaged = new StringBuilder(sound);
      int at = random.nextInt(sound.length() - 4);
      int from = random.nextInt(noise.length());
      damaged.replace(at, at + random.nextInt(2), noise.substring(from, from + random.nextInt(2)));
      String text = damaged.toString();
      JsonNode expected;
      try {
        expected = strict.readTree(text);
      } catch (JacksonException malformed) {
        assertThatIllegalArgumentException().as(text).isThrownBy(() -> JsonReader.object(text, ""));
        continue;
      }
      assertThat(JSON.readTree(JsonReader.object(text, "").json(false))).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource
  void setUpQuotesTheLauncherAndOutwaitsTheHook(Dialect dialect) throws IOException {
    String launcher = "/opt/it's \"$(here)\"/gatemux";
    JsonNode hook = JSON.readTree(dialect.settings(launcher)).findParent("type");
    String quoted = Quoting.quote(launcher, dev.gatemux.gate.shell.Dialect.BASH);
    assertThat(hook.path(dialect == Dialect.COPILOT ? "bash" : "command").asText())
        .isEqualTo(quoted + " hook " + dialect.word() + " --wait 590 || exit 2");
    assertThat(hook.path(dialect == Dialect.COPILOT ? "timeoutSec" : "timeout").intValue())
        .isEqualTo(dialect == Dialect.GEMINI ? 600_000 : 600);
  }
}
