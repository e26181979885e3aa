package dev.gatemux.dist.docs;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;

/**
 * One command of a page: a line of an {@code sh} or indented block, or a prompted line of a {@code
 * console} block. It must exit 0 unless its comment says {@code exits N}.
 *
 * @param output the lines that the page shows under it, in which {@code …} stands for any text
 * @param mark the HTML comment above its block, such as {@code in a terminal}
 */
public record Example(String line, String output, String mark) {
  private static final Pattern EXIT = Pattern.compile("#.*exits (\\d+)");

  /** What differs from run to run: a backup's id, and a time. */
  private static final String VARIES = "\\b[0-9a-f]{8}\\b|\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d";

  static List<Example> in(Node block) {
    String mark =
        block.getPrevious() instanceof HtmlBlock html
            ? html.getLiteral().replaceAll("<!--|-->", "").strip()
            : "";
    return switch (block) {
      case IndentedCodeBlock code -> lines(code.getLiteral(), mark);
      case FencedCodeBlock code when code.getInfo().equals("sh") -> lines(code.getLiteral(), mark);
      case FencedCodeBlock code
          when code.getInfo().equals("console") || code.getLiteral().startsWith("$ ") ->
          transcript(code.getLiteral(), mark);
      default -> List.of();
    };
  }

  private static List<Example> lines(String text, String mark) {
    return text.lines()
        .filter(line -> !line.isBlank())
        .map(line -> new Example(line, "", mark))
        .toList();
  }

  private static List<Example> transcript(String text, String mark) {
    List<Example> examples = new ArrayList<>();
    for (String exchange : text.substring("$ ".length()).split("(?m)^\\$ ", -1)) {
      String[] parts = exchange.split("\n", 2);
      examples.add(new Example(parts[0], parts[1].strip(), mark));
    }
    return examples;
  }

  public boolean isOurs() {
    return (line + " ").startsWith("gatemux ");
  }

  /** Whether a shell would start one program for it, and write no file outside its folder. */
  public boolean standsAlone() {
    String bare = line.replaceAll("'[^']*'|\\\\;", "").replaceAll(" #.*", "");
    return bare.matches("[^;&|`$()>]*(> [\\w.]+ *)?");
  }

  public int exit() {
    Matcher exit = EXIT.matcher(line);
    return exit.find() ? Integer.parseInt(exit.group(1)) : 0;
  }

  /** Whether this is what the page shows, if it shows anything. */
  public boolean shows(String printed) {
    String shown = Pattern.quote(output.replaceAll(VARIES, "#")).replace("…", "\\E.*\\Q");
    return output.isEmpty() || printed.strip().replaceAll(VARIES, "#").matches("(?s)" + shown);
  }
}
