package dev.gatemux.gate.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QuotingTest {
  /** Spells no command and no path, so a word that escaped its quotes could harm nothing. */
  private static final String ALPHABET = "q7 \t\n\r\033\u0085'\"\\$`!*?[]{}()<>|&;#~=%^,é";

  @TempDir Path scratch;

  @ParameterizedTest
  @EnumSource
  void theParserAndTheRealShellReadTheSameWordsBack(Dialect dialect) throws Exception {
    Random random = new Random(6);
    List<String> words = new ArrayList<>(List.of("printf", "%s\\0"));
    for (int i = 0; i < 500; i++) {
      StringBuilder word = new StringBuilder();
      random
          .ints(random.nextInt(6), 0, ALPHABET.length())
          .forEach(n -> word.append(ALPHABET.charAt(n)));
      words.add(word.toString());
    }
    String line = Quoting.join(words, dialect);
    assertThat(line.chars()).noneMatch(Character::isISOControl);

    Script script = ((ParseResult.Parsed) ShellParser.parse(line, dialect)).script();
    assertThat(((Command.Simple) script.commands().getFirst()).words())
        .map(Word::literal)
        .isEqualTo(words);

    Path shell = Programs.require(dialect.name().toLowerCase(Locale.ROOT));
    Path file = Files.writeString(scratch.resolve("script"), line);
    ProcessBuilder builder =
        new ProcessBuilder(shell.toString(), file.toString()).directory(scratch.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(
            Map.of("HOME", scratch.toString(), "PATH", scratch.toString(), "LC_ALL", "C.UTF-8"));
    String printed = new String(builder.start().getInputStream().readAllBytes(), UTF_8);
    assertThat(printed).isEqualTo(String.join("\0", words.subList(2, words.size())) + "\0");
  }

  @Test
  void quotesOnlyWhatNeedsIt() {
    assertThat(Quoting.join(List.of("cp", "--to=a/b.txt", "it's"), Dialect.BASH))
        .isEqualTo("cp --to=a/b.txt 'it'\\''s'");
    assertThat(Quoting.join(List.of("a=b", "if"), Dialect.BASH)).isEqualTo("'a=b' if");
    assertThat(Quoting.join(List.of("if"), Dialect.ZSH)).isEqualTo("'if'");
  }
}
