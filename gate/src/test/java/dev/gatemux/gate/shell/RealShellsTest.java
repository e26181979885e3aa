package dev.gatemux.gate.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares the parser with real ones on generated text, which they only parse and never run. */
class RealShellsTest {
  private static final int CASES = Integer.getInteger("gatemux.shellCases", 150);

  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path scratch;

  @ParameterizedTest
  @EnumSource
  void acceptsWhatTheShellAccepts(Dialect dialect) throws Exception {
    Generator generator = new Generator(dialect, 1);
    List<String> differences = new ArrayList<>();
    int accepted = 0;
    for (int i = 0; i < CASES; i++) {
      String text = generator.valid();
      boolean theirs = shellAccepts(dialect, text);
      accepted += theirs ? 1 : 0;
      if (theirs && !(ShellParser.parse(text, dialect) instanceof ParseResult.Parsed)) {
        differences.add(text + "\n  " + reason(text, dialect));
      }
    }
    assertThat(differences).withFailMessage(() -> String.join("\n---\n", differences)).isEmpty();
    assertThat(accepted).as("generated cases that the shell accepts").isGreaterThan(CASES * 9 / 10);
  }

  /**
   * Shells put off some checks until a command runs, so bash's word counts where shfmt agrees. Some
   * differences are meant: at the end of a file zsh and fish accept what at a prompt is incomplete.
   */
  @ParameterizedTest
  @EnumSource
  void agreesOnDamagedText(Dialect dialect) throws Exception {
    Generator generator = new Generator(dialect, 2);
    List<String> differences = new ArrayList<>();
    int refused = 0;
    for (int i = 0; i < CASES; i++) {
      String text = generator.damaged();
      boolean theirs = shellAccepts(dialect, text);
      refused += theirs ? 0 : 1;
      if (theirs != accepts(text, dialect)
          && (dialect != Dialect.BASH || theirs == succeeds(text, "shfmt", "-ln", "bash"))) {
        differences.add(text + "\n  " + reason(text, dialect));
      }
    }
    System.out.printf(
        "%s: %d of %d damaged texts judged otherwise%n", dialect, differences.size(), CASES);
    assertThat(refused).isBetween(CASES / 4, CASES * 9 / 10);
    assertThat(differences)
        .hasSizeLessThanOrEqualTo(CASES * (dialect == Dialect.BASH ? 2 : 7) / 100);
  }

  @Test
  void findsTheSameCommandsAndWordsAsShfmt() throws Exception {
    Generator generator = new Generator(Dialect.BASH, 3);
    Path shfmt = Programs.require("shfmt");
    int compared = 0;
    for (int i = 0; i < CASES; i++) {
      String text = generator.valid();
      Path file = Files.writeString(scratch.resolve("case"), text);
      Process process =
          new ProcessBuilder(shfmt.toString(), "-ln", "bash", "--to-json")
              .redirectInput(file.toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      JsonNode theirs = JSON.readTree(process.getInputStream());
      if (process.waitFor() == 0) {
        compared++;
        Script ours = ((ParseResult.Parsed) ShellParser.parse(text, Dialect.BASH)).script();
        assertThat(commands(ours).toList())
            .as(text)
            .containsExactlyInAnyOrderElementsOf(commands(theirs).toList());
      }
    }
    assertThat(compared).isGreaterThan(CASES * 8 / 10);
  }

  /** For each simple command, the offsets at which its words start. */
  private static Stream<List<Integer>> commands(Node node) {
    Stream<List<Integer>> below = Outline.children(node).stream().flatMap(RealShellsTest::commands);
    return node instanceof Command.Simple(var _, var words, var _, int _, int _)
            && !words.isEmpty()
            && !"local".equals(words.getFirst().bare())
        ? Stream.concat(Stream.of(words.stream().map(Word::start).toList()), below)
        : below;
  }

  private static Stream<List<Integer>> commands(JsonNode node) {
    Stream<List<Integer>> below = children(node).flatMap(RealShellsTest::commands);
    return node.path("Type").asText().equals("CallExpr") && node.has("Args")
        ? Stream.concat(
            Stream.of(
                children(node.get("Args")).map(word -> word.at("/Pos/Offset").asInt()).toList()),
            below)
        : below;
  }

  private static Stream<JsonNode> children(JsonNode node) {
    return StreamSupport.stream(node.spliterator(), false);
  }

  /** In a file, the end of the text also ends a here-document or a continued line. */
  private static boolean accepts(String text, Dialect dialect) {
    return switch (ShellParser.parse(text, dialect)) {
      case ParseResult.Parsed _ -> true;
      case ParseResult.Incomplete it ->
          it.reason().contains("ends a here-document")
              || (it.reason().contains("backslash") && dialect != Dialect.FISH);
      default -> false;
    };
  }

  private static String reason(String text, Dialect dialect) {
    return switch (ShellParser.parse(text, dialect)) {
      case ParseResult.Invalid it -> it.reason() + " at " + it.position();
      case ParseResult.Incomplete it -> it.reason();
      default -> "accepted";
    };
  }

  private boolean shellAccepts(Dialect dialect, String text) throws Exception {
    return switch (dialect) {
      case BASH -> succeeds(text, "bash", "--norc", "-O", "extglob", "-n");
      // zsh -n still expands words, and zcompile does not.
      case ZSH -> succeeds(text, "zsh", "-f", "-c", "zcompile -U compiled $0");
      case FISH -> succeeds(text, "fish", "--no-config", "-n");
    };
  }

  private boolean succeeds(String text, String program, String... options)
      throws IOException, InterruptedException {
    Path file = Files.writeString(scratch.resolve("case"), text);
    Path errors = scratch.resolve("errors");
    List<String> command = new ArrayList<>(List.of(Programs.require(program).toString()));
    command.addAll(List.of(options));
    command.add(file.toString());
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.environment().clear();
    builder.environment().putAll(Map.of("HOME", scratch.toString(), "PATH", scratch.toString()));
    int status =
        builder
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(errors.toFile())
            .start()
            .waitFor();
    // bash exits 0 after some faults.
    return status == 0
        && Files.readString(errors, ISO_8859_1)
            .lines()
            .allMatch(line -> !program.equals("bash") || line.contains("warning"));
  }
}
