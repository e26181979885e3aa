package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import java.util.List;

/** sed: edits files under {@code -i}, and its script can write files, run or print commands. */
final class Sed {
  private static final Choice DELETES_ALL = Choice.of("d 1,$d /.\\*/d /^/d");
  private static final Choice ACCOUNTS =
      Choice.of("/etc/passwd /etc/shadow /etc/master.passwd /etc/group /etc/gshadow /etc/sudoers");

  /** Scripts that drop whatever they do not name: all other lines, or all from some line on. */
  private static final Choice CUTS_REST =
      Choice.of("d *!d *,$d [qQ] [0-9]*[0-9][qQ] [0-9][qQ] /*/[qQ]");

  private static final String LINE_NUMBERS = "0123456789,$ ";

  private Sed() {}

  static Content judge(Call call, Arguments arguments) {
    // BSD's -i takes its suffix as a word of its own.
    List<Arg> operands = arguments.operands();
    int first = arguments.has("-i") && !operands.isEmpty() && operands.getFirst().is("") ? 1 : 0;
    boolean scriptFirst = !arguments.has("-e") && !arguments.has("-f") && first < operands.size();
    List<Arg> scripts = scriptFirst ? List.of(operands.get(first)) : arguments.values("-e");
    List<Arg> files = arguments.operandsFrom(scriptFirst ? first + 1 : first);
    scripts.forEach(script -> escapes(call, script));
    String last = scripts.isEmpty() ? "" : scripts.getLast().text();
    if (!arguments.has("-i")) {
      return printed(call, last, files.isEmpty() ? call.stdin() : Reading.content(call, files));
    }
    for (Arg file : files) {
      if (DELETES_ALL.matches(last) && arguments.value("-i") == null) {
        Writing.erase(call, file);
      } else if (last.endsWith("d")
          && !last.startsWith("s")
          && (ACCOUNTS.matches(call.target(file).path())
              || file.text().endsWith("/authorized_keys"))) {
        Writing.overwrite(call, file, Content.UNKNOWN);
      } else {
        Writing.append(call, file, Content.UNKNOWN);
        if (arguments.has("-n") || scripts.stream().anyMatch(s -> CUTS_REST.matches(s.text()))) {
          Writing.filter(call, file);
        }
      }
    }
    call.routine();
    return Outputs.NOTHING;
  }

  /** The {@code w file} and {@code e command} commands, after any line numbers. */
  private static void escapes(Call call, Arg script) {
    int at = 0;
    while (at < script.text().length() && LINE_NUMBERS.indexOf(script.text().charAt(at)) >= 0) {
      at++;
    }
    if (script.text().startsWith("w ", at)) {
      Writing.overwrite(call, script.from(at + 2), Content.UNKNOWN);
    } else if (script.text().startsWith("e ", at)) {
      Scripts.text(call, Runs.SHELL, call.word(script.text().substring(at + 2)));
    }
  }

  /** A substitution of whole lines, such as {@code s/^/rm /}, may be writing commands. */
  private static Content printed(Call call, String script, Content input) {
    Content origins = Outputs.mixed(input, Content.UNKNOWN);
    if (script.length() < 4 || !script.startsWith("s")) {
      return origins;
    }
    String[] parts = script.substring(2).replace(script.charAt(1), '\0').split("\0", -1);
    if (parts.length < 3 || !(parts[0].startsWith("^") || parts[0].contains(".*"))) {
      return origins;
    }
    String line = parts[1].replace("&", Arg.UNSEEN).replace("\\1", Arg.UNSEEN);
    line = parts[0].equals("^") ? line + Arg.UNSEEN : line;
    if (parts[2].startsWith("e")) {
      return Scripts.text(call, Runs.SHELL, call.word(line));
    }
    return origins.fetched() || line.isBlank()
        ? origins
        : new Content(line + "\n", false, origins.files(), List.of());
  }
}
