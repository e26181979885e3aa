package dev.gatemux.gate.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What harmless commands print, for when that goes on to a shell, a database or xargs. */
final class Printers {
  private static final Choice ECHO_OPTIONS = Choice.of("-[neE] -[neE][neE]");
  private static final Choice PRINTS = Choice.of("print printf print( printf(");

  private static final Choice DESTROYING_VERBS = Choice.of("DROP TRUNCATE DELETE");

  private Printers() {}

  /** Escapes are always resolved, as dash and zsh do. */
  static Content echo(Call call) {
    List<Arg> words = call.rest();
    while (!words.isEmpty() && ECHO_OPTIONS.matches(words.getFirst().text())) {
      words = words.subList(1, words.size());
    }
    return Outputs.spelled(unescape(String.join(" ", Call.texts(words))) + "\n", words);
  }

  static Content printf(Call call, Arguments arguments) {
    List<Arg> operands = arguments.operands();
    if (operands.isEmpty()) {
      return Outputs.NOTHING;
    }
    String format = unescape(operands.getFirst().text());
    StringBuilder text = new StringBuilder();
    int next = 1;
    int before;
    do {
      before = next;
      call.ledger().spend(format.length() / 4);
      for (int i = 0; i < format.length(); i++) {
        if (format.charAt(i) != '%' || format.startsWith("%", ++i)) {
          text.append(format.charAt(i));
          continue;
        }
        while (i < format.length() && !Character.isLetter(format.charAt(i))) {
          i++;
        }
        String value = next < operands.size() ? operands.get(next++).text() : "";
        text.append(format.startsWith("b", i) ? unescape(value) : value);
      }
    } while (next > before && next < operands.size());
    Arg variable = arguments.value("-v");
    if (variable != null) {
      call.scope().set(variable.text(), List.of(call.word(text.toString())));
      return Outputs.NOTHING;
    }
    return Outputs.spelled(text.toString(), operands);
  }

  private static String unescape(String text) {
    return text.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t").replace("\\0", "\n");
  }

  static Content cat(Call call, Arguments arguments) {
    return arguments.operands().isEmpty()
        ? call.copiedInput()
        : Reading.content(call, arguments.operands());
  }

  static Content base64(Call call, Arguments arguments) {
    Content input = cat(call, arguments);
    if (input.text() == null || !arguments.has("-d")) {
      return Outputs.mixed(input, Content.UNKNOWN);
    }
    try {
      return Content.of(new String(Base64.getMimeDecoder().decode(input.text()), UTF_8));
    } catch (IllegalArgumentException notBase64) {
      return Outputs.mixed(input, Content.UNKNOWN);
    }
  }

  /** pwd, dirname, basename, realpath, and the which that so often stands for a program. */
  static Content pathName(Call call, Arguments arguments) {
    if (call.program().equals("pwd")) {
      return Content.of(Objects.requireNonNullElse(call.scope().folder(), ".") + "\n");
    }
    if (arguments.operands().size() != 1) {
      return Content.UNKNOWN;
    }
    Arg path = arguments.operands().getFirst();
    if (!path.known() || path.glob()) {
      return Content.UNKNOWN;
    }
    String printed =
        switch (call.program()) {
          case "dirname" -> PathText.parent(path.text());
          case "basename" -> PathText.name(path.text());
          case "realpath", "readlink" -> call.target(path).path();
          default -> "/usr/bin/" + path.text();
        };
    return Content.of(printed + "\n");
  }

  static Content ls(Call call, Arguments arguments) {
    List<Arg> operands = arguments.operands();
    if (operands.isEmpty() || Call.texts(operands).equals(List.of("/"))) {
      return Content.ofNames(List.of(call.word("").pattern("*")));
    }
    return arguments.has("-d") || operands.stream().allMatch(Arg::glob)
        ? Content.ofNames(operands)
        : Content.UNKNOWN;
  }

  /** The line that {@code print "rm " $1} prints. */
  static @Nullable Content awk(Arguments arguments) {
    String program = arguments.operands().isEmpty() ? "" : arguments.operands().getFirst().text();
    int print = program.indexOf("print");
    int quote = program.indexOf('"', Math.max(print, 0));
    if (print < 0
        || quote < 0
        || !PRINTS.matches(program.substring(print, quote).replace(" ", ""))) {
      return null;
    }
    StringBuilder line = new StringBuilder();
    String[] pieces = program.substring(quote + 1).replace("\\\"", "").split("\"", -1);
    for (int i = 0; i < pieces.length; i++) {
      line.append(
          i % 2 == 0
              ? pieces[i].replace("%s", Arg.UNSEEN)
              : pieces[i].contains("$") ? Arg.UNSEEN : "");
    }
    return Content.of(unescape(line.toString()) + "\n");
  }

  /** {@code grep ^DROP} picks statements that destroy, whatever it is given. */
  static @Nullable Content grep(Call call, Arguments arguments) {
    if (arguments.operands().isEmpty() || arguments.has("-v") || arguments.has("-l")) {
      return null;
    }
    String pattern = arguments.operands().getFirst().text();
    return statements(call, pattern.startsWith("^") ? pattern.substring(1) : pattern);
  }

  /** {@code SELECT 'DROP TABLE ' || name …} writes statements for another client to run. */
  static @Nullable Content query(Call call) {
    for (String word : Call.texts(call.rest())) {
      String[] pieces = word.split("['\"]", 3);
      if (pieces.length == 3 && pieces[0].toLowerCase(Locale.ROOT).contains("select")) {
        return statements(call, pieces[1].replace("%I", ""));
      }
    }
    return null;
  }

  private static @Nullable Content statements(Call call, String start) {
    // Alone and in small letters, such a word is more likely part of a name.
    int space = start.indexOf(' ');
    String verb = space < 0 ? start : start.substring(0, space).toUpperCase(Locale.ROOT);
    if (!DESTROYING_VERBS.matches(verb) && !start.startsWith("rm ")) {
      return null;
    }
    Content input = call.stdin();
    String line = (start.equals("DROP") ? "DROP TABLE" : start) + " " + Arg.UNSEEN + "\n";
    return new Content(line, input.fetched(), input.files(), List.of());
  }
}
