package dev.gatemux.gate.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BracesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '`',
      textBlock =
          """
          /{etc,usr}/x → /etc/x /usr/x
          f{,.bak} → f f.bak
          {a,b}{1,2} → a1 a2 b1 b2
          {a,{b,c}d} → a bd cd
          {a{b,c} → {ab {ac
          {x{1,2}} → {x1} {x2}
          {08..10} → 08 09 10
          {5..-1..3} → 5 2 -1
          sd{a..c} → sda sdb sdc
          {$v,'a,b'} → parameter(v) ‹a,b›
          {~,~/a} → tilde() tilde()/a
          {}{a}{1..} → {}{a}{1..}
          '{a,b}' → ‹{a,b}›
          """)
  void expandsAsBashDoes(String word, String expected) {
    assertThat(Outline.of(expand(word).orElseThrow())).isEqualTo(expected);
  }

  @Test
  void givesUpOnHugeResults() {
    assertThat(expand("{1..4096}").orElseThrow()).hasSize(Braces.MAX_WORDS);
    assertThat(expand("{1..999999999999}")).isEmpty();
    assertThat(expand("{a,b}".repeat(10_000))).isEmpty();
  }

  private static Optional<List<Word>> expand(String word) {
    Script script = ((ParseResult.Parsed) ShellParser.parse("x " + word, Dialect.BASH)).script();
    return Braces.expand(((Command.Simple) script.commands().getFirst()).words().getLast());
  }
}
