package dev.gatemux.gate.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.gatemux.gate.analysis.Classifier;
import dev.gatemux.gate.place.Surroundings;
import dev.gatemux.gate.risk.Language;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The lines here go only to the classifier. */
class PackRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          kubectl delete                | env A=1 timeout 5 /bin/kubectl -n a delete pod b | true
          kubectl delete                | ssh a "ssh b 'sudo sh -c \\"kubectl delete x\\"'" | true
          kubectl delete                | ls && xargs kubectl delete < names               | true
          kubectl delete                | echo kubectl delete                              | false
          kubectl delete                | kubectl get deleted                              | false
          /usr/bin/acme stop            | acme stop                                        | true
          kubectl delete --context prod | kubectl --context prod delete pod a              | true
          kubectl delete --context prod | kubectl --context=prod delete pod a              | true
          kubectl delete --context prod | kubectl --context dev delete pod a               | false
          git push --force origin       | git push origin main --force                     | true
          git push --force              | git push --force-with-lease                      | false
          acme -rf                      | acme -f -v -r build                              | true
          acme -rf                      | acme -vfr build                                  | true
          acme -rf                      | acme -r build                                    | false
          find -delete                  | find . -depth -ls                                | false
          --no-verify                   | git commit --no-verify                           | true
          kubectl delete *              | kubectl -n shop delete pod                       | true
          helm upgrade prod-?           | helm upgrade --wait prod-1 chart                 | true
          helm upgrade prod-[0-9]       | helm upgrade prod-a chart                        | false
          acme * /srv/*                 | acme sync /srv/www                               | true
          re:^acme .*--ALL              | nice acme x --all                                | true
          Regex:^acme .*--ALL              | nice acme x --all                                | true
          ^acme .*--all                 | nice acme x --all                                | true
          re:^acme .*--all              | echo acme x --all                                | false
          """)
  void aPatternMatchesWhatWouldReallyRun(String pattern, String line, boolean matches) {
    var assessment = new Classifier().assess(line, Language.BASH, Surroundings.UNKNOWN);
    assertThat(new PackRule(pattern, null, null).matches(line, assessment)).isEqualTo(matches);
  }

  @Test
  void literalsNeverRuleOutAMatch() {
    String[] parts =
        "a b A ab ? * + | ( ) (?: (?i) [ ] [^ [ab] {0} {1,2} { } . ^ $ \\b \\w \\] \\x61 \\141 \\pL"
            .split(" ", -1);
    Random random = new Random(7);
    int matched = 0;
    int ruledOut = 0;
    for (int i = 0; i < 30_000; i++) {
      String regex = joined(random, parts);
      Pattern pattern;
      try {
        pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
      } catch (PatternSyntaxException malformed) {
        continue;
      }
      String text = joined(random, "a", "b", "]", "{", " ");
      boolean found = Literals.ofRegex(regex).foundIn(text);
      ruledOut += found ? 0 : 1;
      if (pattern.matcher(text).find()) {
        matched++;
        assertThat(found).as("%s in %s", regex, text).isTrue();
      }
    }
    assertThat(Math.min(matched, ruledOut)).isGreaterThan(500);
  }

  private static String joined(Random random, String... parts) {
    StringBuilder text = new StringBuilder();
    for (int n = 1 + random.nextInt(6); n > 0; n--) {
      text.append(parts[random.nextInt(parts.length)]);
    }
    return text.toString();
  }
}
