package dev.gatemux.gate.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.risk.Assessment;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines of {@code commands/engine.txt} get exactly the tier of their heading. */
class TiersTest {
  static List<String> lines(String heading) throws IOException {
    try (InputStream in = TiersTest.class.getResourceAsStream("/commands/engine.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .dropWhile(line -> !line.equals("[" + heading + "]"))
          .skip(1)
          .takeWhile(line -> !line.isEmpty())
          .map(line -> line.replace('⏎', '\n'))
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"safe", "caution", "destructive", "irreversible", "never"})
  void linesGetTheTierOfTheirHeading(String heading) throws IOException {
    List<String> wrong = new ArrayList<>();
    for (String line : lines(heading)) {
      Assessment assessment = Places.assess(line);
      boolean never =
          assessment.findings().stream().anyMatch(f -> f.never() != null && f.mayBlock());
      if (!heading.equals(never ? "never" : assessment.tier().word())
          || assessment.doubt() != null) {
        wrong.add(
            line + " is " + assessment.tier() + Places.rules(assessment) + assessment.doubt());
      }
    }
    assertThat(lines(heading)).isNotEmpty();
    assertThat(String.join("\n", wrong)).isEmpty();
  }
}
