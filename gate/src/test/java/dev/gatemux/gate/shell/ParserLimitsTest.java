package dev.gatemux.gate.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParserLimitsTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          " ",
          "\n",
          "\t",
          "\\",
          "'",
          "\"",
          "`",
          "$",
          "$(",
          "$((",
          "${",
          "$[",
          "(",
          "((",
          ")",
          "))",
          "{",
          "{ ",
          "}",
          "[[ ",
          " ]]",
          "[",
          "]",
          "<<E",
          "<<-",
          "\nE\n",
          "<",
          ">",
          "<(",
          "&",
          "|",
          ";",
          ";;",
          "#",
          "=",
          "a[",
          "a=(",
          "~",
          "@(",
          "if ",
          "then ",
          "fi",
          "for ",
          " in ",
          "do ",
          "done",
          "case ",
          "esac",
          "end",
          "begin ",
          "not ",
          "! ",
          "time ",
          "function ",
          "()",
          "coproc ",
          "repeat ",
          "$a[",
          "1",
          ",",
          "..",
          "\0",
          "\ud83d",
          "$'\\",
          "{a,",
          "a;");

  @ParameterizedTest
  @EnumSource
  void noTextThrowsAndEveryNodeLiesInsideItsParent(Dialect dialect) {
    Random random = new Random(4);
    Generator generator = new Generator(dialect, 5);
    int parsed = 0;
    for (int i = 0; i < 30_000; i++) {
      StringBuilder text = new StringBuilder(i % 20 == 0 ? generator.damaged() : "");
      random.ints(random.nextInt(8), 0, PIECES.size()).forEach(n -> text.append(PIECES.get(n)));
      if (ShellParser.parse(text.toString(), dialect) instanceof ParseResult.Parsed it) {
        parsed++;
        checkSpans(it.script(), text.toString());
      }
    }
    assertThat(parsed).isGreaterThan(3_000);
  }

  private static void checkSpans(Node node, String text) {
    for (Node child : Outline.children(node)) {
      // A here-document's body lies after its command.
      boolean inside = child.end() <= (text.contains("<<") ? text.length() : node.end());
      if (child.start() < node.start() || child.start() > child.end() || !inside) {
        throw new AssertionError(child + " lies outside " + node + " in " + text);
      }
      if (child instanceof Word word) {
        assertThat(Braces.expand(word)).isPresent();
      }
      checkSpans(child, text);
    }
  }

  /** Quadratic time would take minutes at this size; CPU time does not depend on the load. */
  @ParameterizedTest
  @EnumSource
  void repeatingAnyPieceStaysLinearOnHalfTheUsualStack(Dialect dialect) throws Exception {
    FutureTask<Duration> slowest =
        new FutureTask<>(
            () -> {
              long worst = 0;
              for (String piece : PIECES) {
                for (String glue : List.of("", "a ")) {
                  String text = (piece + glue).repeat(200_000 / (piece + glue).length());
                  long before = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                  assertThat(ShellParser.parse(text, dialect)).isNotNull();
                  worst =
                      Math.max(
                          worst,
                          ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - before);
                }
              }
              return Duration.ofNanos(worst);
            });
    new Thread(null, slowest, "parser", 512 * 1024).start();
    assertThat(slowest.get()).isLessThan(Duration.ofSeconds(2));
  }

  @Test
  void aLimitIsNamed() {
    assertThat(ShellParser.parse("a".repeat(ShellParser.MAX_LENGTH + 1), Dialect.BASH))
        .isEqualTo(new ParseResult.PastLimit("longer than the limit of 4194304 characters"));
    assertThat(ShellParser.parse(nested(ShellParser.MAX_DEPTH), Dialect.BASH))
        .isEqualTo(new ParseResult.PastLimit("nested deeper than the limit of 128 levels"));
    assertThat(ShellParser.parse(nested(ShellParser.MAX_DEPTH - 1), Dialect.BASH))
        .isInstanceOf(ParseResult.Parsed.class);
  }

  private static String nested(int depth) {
    return "a $(".repeat(depth) + "b" + ")".repeat(depth);
  }
}
