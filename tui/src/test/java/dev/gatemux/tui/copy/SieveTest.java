package dev.gatemux.tui.copy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SieveTest {
  private static final List<String> SYNTAX =
      List.of(
          ("a b A é 😀 1 . \\d \\W \\. \\b [ab] [^a] []a] [[:digit:]] [ ] - ( ) (a|b) (?: (?i) | ^ $"
                  + " * + ? {2} {0,2} {1,} {0} { } \\pL \\x61 \\")
              .split(" "));
  private static final List<String> LETTERS = List.of("a,b,A,É,😀,1,.,],{, ".split(","));

  @Test
  void noLineWithAMatchIsRuledOut() {
    Random random = new Random(3);
    int matched = 0;
    for (int round = 0; round < 6000; round++) {
      String text = any(random, SYNTAX, 1 + random.nextInt(6));
      int flags = random.nextBoolean() ? Pattern.CASE_INSENSITIVE : 0;
      Pattern pattern;
      try {
        pattern = Pattern.compile(text, flags);
      } catch (PatternSyntaxException _) {
        continue;
      }
      Sieve sieve = new Sieve(text, flags);
      for (int tries = 0; tries < 20; tries++) {
        String line = any(random, LETTERS, random.nextInt(8));
        for (Matcher match = pattern.matcher(line); match.find(); ) {
          if (match.end() > match.start()) {
            matched++;
            assertThat(sieve.keeps(line)).as("%s in %s", text, line).isTrue();
          }
        }
      }
    }
    assertThat(matched).isGreaterThan(5000);
  }

  @Test
  void commonPatternsRuleLinesOut() {
    for (String text : List.of("[A-Z]{3}[0-9]", "(\\d+\\.){3}\\d+", "^\\d", "\\w$", "err|warn")) {
      assertThat(new Sieve(text, 0).keeps("AB1 took 1.2.3 s.")).as(text).isFalse();
    }
  }

  private static String any(Random random, List<String> parts, int count) {
    return String.join("", random.ints(count, 0, parts.size()).mapToObj(parts::get).toList());
  }
}
