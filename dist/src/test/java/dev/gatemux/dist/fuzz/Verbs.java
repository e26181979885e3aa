package dev.gatemux.dist.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.tui.verbs.format.Facts;
import dev.gatemux.tui.verbs.format.Format;
import dev.gatemux.tui.verbs.syntax.Conditions;
import dev.gatemux.tui.verbs.syntax.ScriptReader;
import dev.gatemux.tui.verbs.syntax.VerbException;
import dev.gatemux.tui.verbs.syntax.Words;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** Targets for the readers of tmux.conf and of formats. No verb is run. */
final class Verbs {
  private static final Clock CLOCK = Clock.fixed(Instant.ofEpochSecond(1 << 30), ZoneOffset.UTC);
  private static final Map<String, String> VARIABLES = Map.of("HOME", "/nowhere", "A", "a b");

  /** Every variable has a value, and the option {@code @format} is the format itself. */
  private record Known(String format) implements Facts {
    @Override
    public String value(String name) {
      return name.equals("@format") ? format : name.length() % 2 == 0 ? "12" : "/a/漢字 e\u0301";
    }

    @Override
    public List<Known> each(char kind) {
      return List.of(this, this);
    }

    @Override
    public List<String> screen() {
      return List.of("$ ls", "");
    }
  }

  private Verbs() {}

  /** A command, written back as {@code list-keys} would, reads as the same words. */
  static boolean script(byte[] input) {
    Conditions conditions = new Conditions(Format::isTrue);
    boolean sound = true;
    for (ScriptReader.Line line : ScriptReader.lines(new String(input, UTF_8), VARIABLES::get)) {
      try {
        var _ = conditions.admit(line);
      } catch (VerbException refused) {
        sound = false;
      }
      sound &= line.error() == null;
      for (List<String> words : line.commands()) {
        List<List<String>> again =
            ScriptReader.commands("verb " + Words.join(words), VARIABLES::get);
        assertThat(again).hasSize(1);
        assertThat(again.getFirst().subList(1, again.getFirst().size())).isEqualTo(words);
      }
    }
    return sound;
  }

  static boolean format(byte[] input) {
    String format = new String(input, UTF_8);
    return !Format.expandWithTime(format, new Known(format), CLOCK).isEmpty();
  }
}
