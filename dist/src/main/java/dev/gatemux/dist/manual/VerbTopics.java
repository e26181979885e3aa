package dev.gatemux.dist.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gatemux.tui.verbs.Verb;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Makes a verb's topic from its usage line and its lines of {@code verb-examples.txt}. */
public final class VerbTopics {
  private static final int WIDTH = 80;

  private final List<String> examples;

  public VerbTopics() {
    try (InputStream in = VerbTopics.class.getResourceAsStream("verb-examples.txt")) {
      examples = new String(requireNonNull(in).readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Topic of(Verb verb) {
    List<Topic.Flag> flags = new ArrayList<>();
    List<Topic.Flag> operands = new ArrayList<>();
    for (String piece : pieces(verb.usage())) {
      String bare = piece.replace("[", "").replace("]", "").replace(" ...", "");
      if (bare.contains("|")) {
        for (String choice : bare.split("\\|")) {
          String[] flag = (choice + "=").split("=", -1);
          if (choice.startsWith("-")) {
            flags.add(new Topic.Flag(List.of(flag[0]), flag[1], ""));
          }
        }
        // With its bar, so that even a single choice is not taken for a label.
        operands.add(new Topic.Flag(List.of(), bare.replaceAll("\\|-[^|]*", "") + "|", ""));
      } else if (!bare.startsWith("-")) {
        operands.add(new Topic.Flag(List.of(), bare, ""));
      } else if (bare.contains(" ")) {
        String value = bare.substring(bare.indexOf(' ') + 1);
        flags.add(new Topic.Flag(List.of(bare.substring(0, 2)), value, ""));
      } else {
        bare.substring(1)
            .chars()
            .forEach(letter -> flags.add(new Topic.Flag(List.of("-" + (char) letter), "", "")));
      }
    }
    flags.add(new Topic.Flag(List.of("--help"), "", ""));
    List<String> names =
        verb.alias().isEmpty() ? List.of(verb.name()) : List.of(verb.name(), verb.alias());
    return new Topic(
        names,
        List.of(("gatemux " + verb.name() + " " + verb.usage()).strip()),
        List.of(verb.summary() + "."),
        flags,
        operands,
        List.of(),
        help(verb));
  }

  /** The usage, folded to a terminal's width. */
  public static String usage(Verb verb) {
    StringBuilder text = new StringBuilder("Usage: gatemux " + verb.name());
    for (String piece : pieces(verb.usage())) {
      boolean full = text.length() - text.lastIndexOf("\n") + piece.length() > WIDTH;
      text.append(full ? "\n         " : " ").append(piece);
    }
    return text + "\n";
  }

  private String help(Verb verb) {
    List<String> own =
        examples.stream().filter(line -> (line + " ").startsWith(verb.name() + " ")).toList();
    StringBuilder text = new StringBuilder(usage(verb)).append(verb.summary()).append(".\n");
    if (!verb.alias().isEmpty()) {
      text.append("Short name: ").append(verb.alias()).append('\n');
    }
    text.append(own.size() > 1 ? "\nExamples:\n" : "\nExample:\n");
    for (String line : own.isEmpty() ? List.of(verb.name()) : own) {
      text.append("  gatemux ").append(line).append('\n');
    }
    return text.toString();
  }

  /** The usage's flags and operands, each with its brackets and dots. */
  private static List<String> pieces(String usage) {
    List<String> pieces = new ArrayList<>();
    Iterator<String> words = List.of(usage.split(" ")).iterator();
    while (!usage.isEmpty() && words.hasNext()) {
      String word = words.next();
      if (word.equals("...")) {
        pieces.add(pieces.removeLast() + " ...");
      } else {
        pieces.add(word.startsWith("[") && !word.endsWith("]") ? word + " " + words.next() : word);
      }
    }
    return pieces;
  }
}
