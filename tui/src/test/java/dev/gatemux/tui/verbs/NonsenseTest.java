package dev.gatemux.tui.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.policy.Profile;
import dev.gatemux.panes.layout.Area;
import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.panes.session.Window;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded nonsense gets a clear refusal or an answer, and leaves every window whole. */
class NonsenseTest {
  private static final int ROUNDS = 1500;

  /** None of these names a program, or a file outside the scratch folder. */
  private static final List<String> WORDS =
      List.of(
          "",
          "0",
          "1",
          "2",
          "-1",
          "7",
          "50%",
          "2147483647",
          "99999999999",
          "%0",
          "%1",
          "@0",
          "$0",
          ":",
          ":1",
          ":+",
          ":-9",
          "a:",
          "{last}",
          "=",
          "#{",
          "#S",
          "@zz",
          "'",
          "{",
          "é",
          "\0",
          "tiled",
          "C-a",
          "on",
          "b25d,80x24,0,0,0");

  private static final List<String> FORMAT_PIECES =
      List.of(
          "#{",
          "#{",
          "#{",
          "}",
          "}",
          "}",
          "?",
          ",",
          ":",
          ";",
          "/",
          "|",
          "#",
          "=",
          "-",
          "s",
          "e",
          "m",
          "p",
          "t",
          "E",
          "W",
          "P",
          "C",
          "r",
          "f",
          "*",
          "[",
          "(",
          "\\",
          "9",
          "99999999999",
          "%",
          "日",
          "@self",
          "pane_id");

  /** They would wait, or end the server. */
  private static final List<String> LEFT_OUT = List.of("wait-for", "kill-server", "run-shell");

  private static final Pattern FLAGS = Pattern.compile("\\[-(\\w+)([ \\]])");

  private final Random random = new Random(5);
  @TempDir Path scratch;
  private Stage stage;

  @BeforeEach
  void start() throws IOException {
    stage = new Stage(scratch, Profile.PERSONAL);
  }

  @AfterEach
  void stop() {
    stage.close();
  }

  @Test
  void asArguments() {
    List<Verb> verbs = new ArrayList<>();
    for (List<Verb> family :
        List.of(
            SessionVerbs.all(),
            WindowVerbs.all(),
            PaneVerbs.all(),
            LayoutVerbs.all(),
            ListVerbs.all(),
            TextVerbs.all(),
            BufferVerbs.all(),
            OptionVerbs.all(),
            KeyVerbs.all(),
            EnvironmentVerbs.all(),
            ScriptVerbs.all(),
            ClientVerbs.all())) {
      family.stream().filter(verb -> !LEFT_OUT.contains(verb.name())).forEach(verbs::add);
    }
    for (int round = 0; round < ROUNDS; round++) {
      int panes = stage.loop.get(() -> stage.sessions.tiles().size());
      if (panes > 20) {
        stage.ok("kill-session -a ';' kill-window -a ';' kill-pane -a");
      } else if (panes < 2) {
        stage.run("new -d ';' splitw ';' neww ';' splitw -h");
      }
      List<String> argv = command(pick(verbs));
      String errors = Stage.finish(stage.start(argv, "")).errors();

      assertThat(errors).as("%s", argv).doesNotContain("internal error");
      stage.loop.run(() -> stage.sessions.windows().forEach(window -> assertWhole(argv, window)));
    }
  }

  @Test
  void asFormats() {
    stage.ok("new -d ';' set -g @self '#{E:@self}#{E:@self}'");
    for (int round = 0; round < ROUNDS; round++) {
      var format = new StringBuilder("#{");
      random.ints(random.nextInt(12)).forEach(_ -> format.append(pick(FORMAT_PIECES)));
      List<String> argv = List.of("display", "-p", format + "}");

      assertThat(Stage.finish(stage.start(argv, "")).errors()).as("%s", argv).isEmpty();
    }
    assertThat(stage.format("#{E:@self}")).isEmpty();
  }

  private List<String> command(Verb verb) {
    var argv = new ArrayList<>(List.of(verb.name()));
    for (MatchResult flags : FLAGS.matcher(verb.usage()).results().toList()) {
      for (char flag : flags.group(1).toCharArray()) {
        if (random.nextInt(5) == 0) {
          argv.add("-" + flag);
          argv.addAll(flags.group(2).equals(" ") ? List.of(pick(WORDS)) : List.of());
        }
      }
    }
    argv.add("--");
    if (verb.usage().contains(" option")) {
      argv.add(pick(List.of(Option.values())).label());
    }
    random.ints(random.nextInt(3)).forEach(_ -> argv.add(pick(WORDS)));
    return argv;
  }

  /** With a border to its right and below it, each pane covers its own part of the window. */
  private static void assertWhole(List<String> after, Window window) {
    long covered = 0;
    for (Tile tile : window.visible()) {
      Area area = tile.area();
      assertThat(tile.pane().terminal().cols()).as("%s", after).isEqualTo(area.cols());
      covered += (area.cols() + 1L) * (area.rows() + 1);
    }
    assertThat(covered).as("%s", after).isEqualTo((window.cols() + 1L) * (window.rows() + 1));
    assertThat(window.tiles()).as("%s", after).contains(window.active());
    assertThat(window.session().window(window.index())).as("%s", after).isSameAs(window);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
