package dev.gatemux.dist.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** First inputs, from the other tests' cases and the docs' examples. */
final class Seeds {
  static final int LONGEST = 2048;

  private static final int MOST = 400;
  private static final String COMMANDS = "gate/src/test/resources/commands";
  private static final String VERBS = "tui/src/test/resources/dev/gatemux/tui/verbs";
  private static final String SAVED = "dist/src/test/resources/saved";

  private Seeds() {}

  static List<byte[]> output() {
    return bytes(fields("panes/src/test/resources/dev/gatemux/panes/vt", "bytes"));
  }

  static List<byte[]> keys() {
    return bytes(
        found("tui/src/test/java/dev/gatemux/tui/input", ".java", "(␛[^\",|\\n]*)")
            .map(keys -> keys.strip().replace('␛', '\033')));
  }

  static List<byte[]> commands() {
    return bytes(fields(COMMANDS, "command"));
  }

  static List<byte[]> statements() {
    Pattern quoted = Pattern.compile("(?:psql|mysql|sqlite3|sqlcmd) .*?([\"'])(.{8,})\\1");
    return bytes(
        fields(COMMANDS, "command")
            .flatMap(command -> quoted.matcher(command).results().map(found -> found.group(2))));
  }

  static List<byte[]> sshConfigs() {
    return bytes(
        Stream.concat(
            texts(SAVED, "ssh_config"),
            found(
                    "ssh-profiles/src/test/java/dev/gatemux/ssh",
                    "Test.java",
                    "\"((?:\"\"\\s*)?(?:Host|Match|Include) [^\"]+)")
                .map(text -> text.replace("\\n", "\n").replace("\"", ""))));
  }

  static List<byte[]> toml() {
    return bytes(
        Stream.concat(
            texts(SAVED, ".toml"),
            Stream.concat(
                Stream.of("never = [\n  'a', # why\n  'b'\n]\nhost = [{ pattern = 'a' }]\n"),
                found("docs", ".md", "(?s)```toml\n(.*?)```"))));
  }

  static List<byte[]> scripts() {
    return bytes(
        Stream.concat(texts(VERBS, ".conf"), texts(VERBS, ".script").flatMap(String::lines)));
  }

  static List<byte[]> formats() {
    return bytes(found(VERBS, ".script", "(#\\{[^'\"\\n]*)"));
  }

  static List<byte[]> hookCalls() {
    String patch =
        """
        *** Begin Patch
        *** Add File: new.txt
        +one
        *** Update File: a.txt
        *** Move to: b.txt
        @@
         one
        -two
        +2
        *** Delete File: c.txt
        *** End Patch
        """;
    Stream<String> calls =
        Stream.of(
            "{'tool_name':'Bash','tool_input':{'command':'ls \\u00e9','timeout':-1.5e3},'cwd':'a'}",
            "{'tool_name':'Write','tool_input':{'file_path':'~/a','content':'one\\n'}}",
            "{'tool_name':'MultiEdit','tool_input':{'file_path':'a','edits':[{'old_string':'one','new_string':'1','replace_all':true}]}}",
            "{'tool_name':'Grep','tool_input':{'paths':['a','b'],'glob':'*.c'},'turn_id':null}",
            "{'tool_name':'read_many_files','hook_event_name':'BeforeTool','tool_input':{'paths':['a/*']}}",
            "{'tool_name':'shell','tool_input':{'command':['bash','-lc','ls'],'workdir':'a'}}",
            "{'tool_name':'apply_patch','tool_input':'" + patch.replace("\n", "\\n") + "'}",
            "{'toolName':'view','toolArgs':'{\\'path\\':\\'a\\'}'}",
            "{'hook_event_name':'beforeShellExecution','command':'ls','workspace_roots':['/a']}");
    return bytes(Stream.concat(Stream.of(patch), calls.map(call -> call.replace('\'', '"'))));
  }

  static List<byte[]> runbooks() {
    return bytes(
        Stream.concat(
            texts(SAVED, ".md"),
            found("docs", ".md", "(?s)([^\n]*\n\n```(?:sh|console)\n.*?```\n.{0,200})")));
  }

  /** An even spread of them, each cut to the longest input. */
  private static List<byte[]> bytes(Stream<String> texts) {
    List<byte[]> all = texts.distinct().map(text -> text.getBytes(UTF_8)).toList();
    return IntStream.iterate(0, i -> i < all.size(), i -> i + 1 + all.size() / MOST)
        .mapToObj(all::get)
        .map(seed -> Arrays.copyOf(seed, Math.min(seed.length, LONGEST)))
        .toList();
  }

  private static Stream<String> found(String folder, String ending, String regex) {
    Pattern pattern = Pattern.compile(regex);
    return texts(folder, ending)
        .flatMap(text -> pattern.matcher(text).results().map(each -> each.group(1)));
  }

  private static Stream<String> fields(String folder, String name) {
    var reader = new ObjectMapper().readerFor(JsonNode.class);
    return texts(folder, ".jsonl")
        .flatMap(
            text -> {
              try {
                return reader.<JsonNode>readValues(text).readAll().stream();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            })
        .map(row -> row.path(name).textValue());
  }

  private static Stream<String> texts(String folder, String ending) {
    try (Stream<Path> files = Files.list(Path.of("..", folder))) {
      var texts = Stream.<String>builder();
      for (Path file : files.filter(each -> each.toString().endsWith(ending)).sorted().toList()) {
        texts.add(Files.readString(file));
      }
      return texts.build();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
