package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import java.util.ArrayList;
import java.util.List;

/** rm, mkdir, tee and dd. */
final class FileCommands {
  private static final Choice UNMOVABLE = Choice.of(". .. ./ ../ */. */..");

  private FileCommands() {}

  static void remove(Call call, Arguments arguments) {
    List<Arg> paths = arguments.operands();
    if (paths.isEmpty()) {
      call.finding(call.site().text().inFile() ? "paths.tidy" : "paths.delete");
      return;
    }
    Deleting.paths(call, paths, arguments.has("-r"), moveAside(call, paths));
  }

  /** A command that moves the paths to a new temporary folder and says which; or empty. */
  private static String moveAside(Call call, List<Arg> paths) {
    String typed = typed(call, paths);
    if (typed.isEmpty() || paths.stream().anyMatch(path -> UNMOVABLE.matches(path.text()))) {
      return "";
    }
    return call.withRedirects(
        call.site().trail().expandedElsewhere()
            ? "sh -c 'mv -v -- \"$@\" \"$(mktemp -d)\"' sh " + typed
            : "mv -v -- " + typed + " \"$(mktemp -d)\"");
  }

  /** The words as they were typed, each once, though a word may have become several. */
  private static String typed(Call call, List<Arg> words) {
    List<String> typed = new ArrayList<>();
    int done = call.span().start();
    for (Arg word : words) {
      if (word.start() > done && word.end() <= call.span().end()) {
        typed.add(call.site().text().source().substring(word.start(), word.end()));
        done = word.start();
      } else if (word.start() != done || typed.isEmpty()) {
        return "";
      }
    }
    return String.join(" ", typed);
  }

  static void mkdir(Call call, Arguments arguments) {
    for (Arg path : arguments.operands()) {
      call.ledger().files().madeFolder(Scripts.key(call.target(path)));
    }
  }

  static Content tee(Call call, Arguments arguments) {
    String safer = Copying.withOption(call, "-a");
    for (Arg path : arguments.operands()) {
      if (arguments.has("-a")) {
        Writing.append(call, path, call.stdin());
      } else {
        Writing.replace(call, path, call.stdin(), safer);
      }
    }
    return call.copiedInput();
  }

  static Content dd(Call call, Arguments arguments) {
    Content data = call.stdin();
    boolean appends = false;
    for (Arg operand : arguments.operands()) {
      if (operand.text().startsWith("if=")) {
        data = Reading.content(call, List.of(value(call, operand)));
      }
      appends |= operand.text().startsWith("oflag=") && operand.text().contains("append");
    }
    for (Arg operand : arguments.operands()) {
      if (operand.text().startsWith("of=") && appends) {
        Writing.append(call, value(call, operand), data);
      } else if (operand.text().startsWith("of=")) {
        Writing.replace(call, value(call, operand), data, "");
      }
    }
    return data;
  }

  private static Arg value(Call call, Arg operand) {
    Arg path = operand.from("if=".length());
    return path.text().startsWith("~/")
        ? path.with(call.scope().home() + path.text().substring(1))
        : path;
  }
}
