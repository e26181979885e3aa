package dev.gatemux.gate.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RegexTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "((a{1000}){1000}){1000} large",
        "((a?){100}){100} large",
        "(?:[)]{1,900}){900,} large",
        "(a*){1000}(b*){1000} large",
        "(?i)\u1c80 U+1C80",
        "(?si:\\Q\u1c88\\E) U+1C80",
        "(?i)[\\x{80}-\\x{FFFF}] U+1C80",
        "(?i)[^][:alpha:]\\x80-\\x{10FFFF}] U+1C80"
      })
  void refusesWhatWouldHangOrOverflow(String source, String cause) {
    assertThatThrownBy(() -> Regex.compile(source, 0))
        .isInstanceOf(PatternSyntaxException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void theLargestThatAreTakenStillMatch() {
    for (String source :
        List.of(
            "(".repeat(1500) + "a" + ")".repeat(1500),
            "b?".repeat(1500) + "a",
            "(b*){750}a",
            ".{0,1000}a",
            "some-long-name|".repeat(1000) + "a",
            "[\\x00-\\x{10FFFF}]",
            "[^\\x00-\\x20]",
            "[а-яa-]")) {
      assertThat(Regex.compile(source, Pattern.CASE_INSENSITIVE).matcher("A").find()).isTrue();
    }
    assertThat(Regex.compile("[\\x{80}-\\x{FFFF}]", 0).matcher("\u1c80").find()).isTrue();
  }

  /** A newer JDK may know more letters that RE2/J does not. */
  @Test
  void everyOtherLetterCanBeFolded() {
    String others = "[\\x{42}-\\x{1C7F}\\x{1C89}-\\x{10FFFF}]";
    assertThat(Regex.compile(others, Pattern.CASE_INSENSITIVE).matcher("я").find()).isTrue();
    for (int point = 0x10000; point < 0x20000; point++) {
      if (Character.toUpperCase(point) != point) {
        String letter = Character.toString(point);
        assertThat(Regex.compile(letter, Pattern.CASE_INSENSITIVE).matches(letter)).isTrue();
      }
    }
  }
}
