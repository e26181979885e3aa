package dev.gatemux.gate.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What harmless commands print, for when that goes on to a shell, a database or xargs. */
final class Printers {
  private static final Choice ECHO_OPTIONS = Choice.of("-[neE] -[neE][neE]");
  private static final Choice PRINTS = Choice.of("print printf print( printf(");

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
        ? call.stdin()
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
    if (operands.isEmpty()) {
      return Content.ofNames(List.of(call.word("").pattern("*")));
    }
    return arguments.has("-d") || operands.stream().allMatch(Arg::glob)
        ? Content.ofNames(operands)
        : Content.UNKNOWN;
  }

  /** Edits files under {@code -i}. Otherwise {@code s/^/rm /} may be writing commands. */
  static Content sed(Call call, Arguments arguments) {
    // BSD's -i takes its suffix as a word of its own.
    List<Arg> operands = arguments.operands();
    int first = arguments.has("-i") && !operands.isEmpty() && operands.getFirst().is("") ? 1 : 0;
    boolean scriptFirst = !arguments.has("-e") && !arguments.has("-f") && first < operands.size();
    Arg script = scriptFirst ? operands.get(first) : arguments.value("-e");
    List<Arg> files = arguments.operandsFrom(scriptFirst ? first + 1 : first);
    if (arguments.has("-i")) {
      files.forEach(file -> Writing.append(call, file, Content.UNKNOWN));
      call.routine();
      return Outputs.NOTHING;
    }
    Content input = files.isEmpty() ? call.stdin() : Reading.content(call, files);
    Content origins = Outputs.mixed(input, Content.UNKNOWN);
    String text = script == null ? "" : script.text();
    String[] parts = text.length() > 3 && text.startsWith("s") ? split(text) : new String[0];
    if (parts.length < 3 || !(parts[0].startsWith("^") || parts[0].contains(".*"))) {
      return origins;
    }
    String line = parts[1].replace("&", Arg.UNSEEN).replace("\\1", Arg.UNSEEN);
    line = parts[0].equals("^") ? line + Arg.UNSEEN : line;
    if (parts[2].startsWith("e")) {
      return Scripts.text(call, "sh", call.word(line));
    }
    return origins.fetched()
        ? origins
        : new Content(line + "\n", false, origins.files(), List.of());
  }

  private static String[] split(String substitution) {
    return substitution.substring(2).replace(substitution.charAt(1), '\0').split("\0", -1);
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
}
