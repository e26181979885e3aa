package dev.gatemux.dist.e2e;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.gatemux.dist.cli.Cli;
import dev.gatemux.gate.config.ConfigException;
import dev.gatemux.gate.config.Folders;
import dev.gatemux.gate.config.Settings;
import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.Recorder;
import dev.gatemux.gate.passage.Trial;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.place.Variables;
import dev.gatemux.gate.policy.Decision;
import dev.gatemux.ssh.SshHosts;
import dev.gatemux.tui.input.Key;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each kind of file that users write, in each way that people save one, has the effect of the clean
 * file, or is refused with its cause. The commands here are only judged.
 */
class SavedFilesIT extends EndToEnd {
  private static final Path SAMPLES = Path.of("src/test/resources/saved");

  /** A sample, and what it has to do. */
  enum Kind {
    CONFIG(
        "config.toml",
        """
        psql -c 'drop schema billing': BLOCK NEVER WORK
        acme deploy: CONFIRM ALWAYS_ASK WORK
        cat a.xlsx: BLOCK PROTECTED_TYPES WORK
        ssh prod-1 rm a: BLOCK PROFILE LOCKED_DOWN
        aws --profile live s3 rm s3://a/b: CONFIRM PROFILE PRODUCTION
        """),
    PACK(
        "pack.toml",
        """
        acme upgrade: CONFIRM PACK WORK
        widget x --all: CONFIRM PACK WORK
        ssh db-1 acme stop: BLOCK PACK WORK
        """),
    POLICY(
        "policy.toml",
        """
        acme wipe: BLOCK NEVER PRODUCTION
        acme stop: BLOCK PACK PRODUCTION
        mkfs.ext4 /dev/sdz: BLOCK PROFILE PRODUCTION
        """),
    SSH_CONFIG(
        "ssh_config",
        """
        ssh shop rm a: BLOCK PROFILE LOCKED_DOWN
        ssh till rm a: BLOCK PROFILE LOCKED_DOWN
        ssh other uptime: RUN PROFILE WORK
        """),
    BATCH("batch.jsonl", "confirm work\nconfirm locked-down\nblock work\n"),
    RUNBOOK(
        "runbook.md",
        """
        step 1: caution, run
        step 2: destructive, confirm
        Deletes files: old/app.log
        Writes a file: note
        """),
    WORKSPACE(
        "workspace.toml",
        """
        shop:code/0/78x24
        shop:code/0/1x12
        shop:code/0/1x11
        shop:live/1/80x17
        shop:live/1/80x6
        """),
    TMUX_CONF(
        "tmux.conf",
        """
        C-a/0/50000/vi/first
        bind-key -T prefix - split-window -v -c "#{pane_current_path}"
        bind-key -T prefix T new-window -n top \\; split-window -h
        """);

    final String file;
    final String effect;

    Kind(String file, String effect) {
      this.file = file;
      this.effect = effect;
    }
  }

  enum Habit {
    CLEAN,
    WINDOWS,
    OLD_MAC,
    SPACES_AFTER_LINES,
    SPACES_IN_QUOTES,
    CAPITALS,
    COPIED_FROM_THE_WEB,
    SAVED_AS_UTF_16;

    byte[] save(Kind kind, String text) {
      String saved =
          switch (this) {
            case CLEAN, SAVED_AS_UTF_16 -> text;
            case WINDOWS -> "\uFEFF" + text.strip().replace("\n", "\r\n");
            case OLD_MAC -> text.replace('\n', '\r');
            case SPACES_AFTER_LINES -> text.replace("\n", " \t\n") + " \n\n";
            case SPACES_IN_QUOTES -> inQuotes(text, value -> " " + value + "  ");
            case COPIED_FROM_THE_WEB ->
                inQuotes(text, value -> "\u200B" + value.replace(' ', '\u00A0') + "\u00A0");
            case CAPITALS -> changed(text, caseless(kind), words -> words.toUpperCase(Locale.ROOT));
          };
      return saved.getBytes(this == SAVED_AS_UTF_16 ? UTF_16 : UTF_8);
    }

    /** Everything but names and shell commands, whose case has a meaning. */
    private static String caseless(Kind kind) {
      return switch (kind) {
        case CONFIG, PACK, POLICY, SSH_CONFIG -> ".+";
        case BATCH -> "\"\\w+\":|\"[\\w-]+\"[,}]";
        case RUNBOOK -> "```\\w+";
        case WORKSPACE -> "(?m)^[\\w\\[\\].]+|work|main-vertical|below|true";
        case TMUX_CONF -> "\\b(off|vi|C-a)\\b";
      };
    }

    /** Leaves commands and names alone: those are the user's to spell. */
    private static String inQuotes(String text, UnaryOperator<String> change) {
      return Pattern.compile(
              "((?:\"command\":|examples =|name =|%if) \\[?\"[^\"]*\"|panes =.*)|\"([^\"]+)\"")
          .matcher(text)
          .replaceAll(
              found -> found.group(1) != null ? "$0" : '"' + change.apply(found.group(2)) + '"');
    }

    private static String changed(String text, String parts, UnaryOperator<String> change) {
      return Pattern.compile(parts).matcher(text).replaceAll(found -> change.apply(found.group()));
    }
  }

  /** The words of the refusal, where the clean file's effect would be a guess. */
  private static String refusal(Kind kind, Habit habit) {
    if (habit == Habit.SAVED_AS_UTF_16) {
      return "UTF-8";
    }
    if (habit == Habit.SPACES_AFTER_LINES && (kind == Kind.TMUX_CONF || kind == Kind.RUNBOOK)) {
      return "a space follows";
    }
    return null;
  }

  static Stream<Arguments> cases() {
    return Stream.of(Kind.values())
        .flatMap(kind -> Stream.of(Habit.values()).map(habit -> arguments(kind, habit)))
        // ssh itself refuses such a file, and so reaches no host.
        .filter(each -> each.get()[0] != Kind.SSH_CONFIG || each.get()[1] != Habit.SAVED_AS_UTF_16);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void hasTheCleanFilesEffectOrNamesTheCause(Kind kind, Habit habit) throws IOException {
    String effect = use(kind, habit.save(kind, Files.readString(SAMPLES.resolve(kind.file))));

    if (refusal(kind, habit) == null) {
      assertThat(effect).isEqualTo(kind.effect);
    } else {
      assertThat(effect).contains(refusal(kind, habit));
    }
  }

  private String use(Kind kind, byte[] content) throws IOException {
    int me = (Integer) Files.getAttribute(user.root, "unix:uid");
    Folders folders = Folders.of(user.environment).withSystem(user.root.resolve("etc"), me);
    Path file =
        switch (kind) {
          case CONFIG -> folders.configFile();
          case PACK -> folders.packs().resolve(kind.file);
          case POLICY -> folders.systemPolicy();
          case SSH_CONFIG -> user.home.resolve(".ssh/config");
          default -> user.work.resolve(kind.file);
        };
    Files.createDirectories(file.getParent());
    Files.write(file, content);
    if (kind == Kind.SSH_CONFIG || kind == Kind.BATCH) {
      user.config(Files.readString(SAMPLES.resolve(Kind.CONFIG.file)));
    }
    return switch (kind) {
      case CONFIG, PACK, POLICY, SSH_CONFIG -> verdicts(folders, kind.effect);
      case BATCH ->
          offline(
              content,
              "\"verdict\":\"(\\w+)\".*\"profile\":\"([\\w-]+)|(\"error\")(.*)",
              "check",
              "--batch");
      case RUNBOOK ->
          offline(
              content,
              "(step \\d:) (\\w+, \\w+)|(Deletes files:|Writes a file:) (\\S+)|(a space|not) (follows|UTF-8)",
              "runbook",
              "--check",
              "--profile=work",
              kind.file);
      case WORKSPACE ->
          served(
              "workspace open -d ./workspace.toml ; list-panes -a -F #S:#W/#{window_active}/#{pane_width}x#{pane_height}");
      case TMUX_CONF ->
          served(
              "new -d ; source-file tmux.conf ; display -p #{prefix}/#{mouse}/#{history-limit}/#{mode-keys}/#{@branch} ; list-keys -T prefix - ; list-keys -T prefix T");
    };
  }

  /** In this process, because only here can the system's folder be a scratch one. */
  private String verdicts(Folders folders, String expected) {
    var here = Surroundings.local(user.work.toString(), Variables.exactly(user.environment));
    try (Gate gate =
        new Gate(Settings.load(folders, Key::isName), new SshHosts(user.home), Recorder.NONE)) {
      Function<String, String> judge =
          command -> {
            String author = command.startsWith("cat") ? "agent" : "script";
            Decision it = gate.decide(new Trial(command, null, null, author, null), here);
            return "%s: %s %s %s\n".formatted(command, it.verdict(), it.decidedBy(), it.profile());
          };
      return expected.lines().map(line -> line.split(": ")[0]).map(judge).collect(joining());
    } catch (ConfigException e) {
      return e.getMessage();
    }
  }

  /** The groups of each match in what a command prints, a line for each. */
  private String offline(byte[] input, String wanted, String... args) {
    var out = new ByteArrayOutputStream();
    Cli.run(args, user.environment, user.work, new ByteArrayInputStream(input), out, out);
    return Pattern.compile(wanted)
        .matcher(out.toString(UTF_8))
        .results()
        .map(
            found ->
                IntStream.rangeClosed(1, found.groupCount())
                    .mapToObj(found::group)
                    .filter(Objects::nonNull)
                    .collect(joining(" ", "", "\n")))
        .collect(joining());
  }

  private String served(String verbs) {
    Sandbox.Ran ran = user.run(verbs.split(" "));
    return ran.err() + ran.out();
  }
}
