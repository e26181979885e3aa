package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.options.Style;
import dev.gatemux.gate.options.Syntax;
import java.util.ArrayList;
import java.util.List;

/** tar, whose first word may be options without a dash. An archive carries its members' secrets. */
final class Tar {
  private static final String TAKES_VALUE = "fCTXbIgLNVH";
  private static final Syntax SYNTAX =
      Syntax.of(
          Style.GNU,
          "-c|--create -x|--extract|--get -t|--list -d|--diff|--compare -r|--append -u|--update"
              + " -O|--to-stdout -f|--file= -C|--directory= -T|--files-from= -X|--exclude-from= -b="
              + " -I|--use-compress-program= -g= -L= -N= -V= -H= --exclude= --transform= --owner="
              + " --group= --strip-components= --to-command= --checkpoint-action= --remove-files --delete"
              + " --recursive-unlink",
          false);

  private Tar() {}

  static Content judge(Call call) {
    Arguments arguments = SYNTAX.read(dashed(call.words()));
    Arg archive = arguments.value("-f");
    Arg folder = arguments.value("-C");
    Call inside = folder == null ? call : call.inFolder(folder);
    arguments.values("--to-command").forEach(command -> Scripts.text(call, "sh", command));
    for (Arg action : arguments.values("--checkpoint-action")) {
      if (action.text().startsWith("exec=")) {
        Scripts.text(call, "sh", action.from("exec=".length()));
      }
    }
    if (arguments.has("--delete") || arguments.has("--recursive-unlink")) {
      call.finding("archives.remove-members");
    }
    if (arguments.has("-c") || arguments.has("-r") || arguments.has("-u")) {
      Content packed =
          Outputs.mixed(Reading.content(inside, arguments.operands()), Content.UNKNOWN);
      if (arguments.has("--remove-files")) {
        call.finding("archives.remove-sources");
        Deleting.paths(inside, arguments.operands(), true, "");
      }
      if (archive == null || archive.is("-")) {
        return packed;
      }
      Writing.overwrite(call, archive, packed);
    } else if (!arguments.has("-t") && !arguments.has("-d") && !arguments.has("-O")) {
      call.routine();
    }
    return Outputs.mixed(
        archive == null ? call.stdin() : Reading.content(call, List.of(archive)), Content.UNKNOWN);
  }

  static Content zip(Call call, Arguments arguments) {
    if (arguments.operands().size() > 1) {
      Content packed =
          Outputs.mixed(Reading.content(call, arguments.operandsFrom(1)), Content.UNKNOWN);
      call.ledger()
          .files()
          .wrote(Scripts.key(call.target(arguments.operands().getFirst())), packed);
      if (arguments.has("-m")) {
        Deleting.paths(call, arguments.operandsFrom(1), arguments.has("-r"), "");
      }
      return arguments.operands().getFirst().is("-") ? packed : Content.UNKNOWN;
    }
    return Content.UNKNOWN;
  }

  /** {@code tar czf a.tgz x} as {@code tar -c -z -f a.tgz x}. */
  private static List<Arg> dashed(List<Arg> words) {
    if (words.size() < 2 || words.get(1).text().startsWith("-")) {
      return words;
    }
    List<Arg> dashed = new ArrayList<>(words.subList(0, 1));
    String letters = words.get(1).text();
    int next = 2;
    for (int i = 0; i < letters.length(); i++) {
      dashed.add(words.get(1).with("-" + letters.charAt(i)));
      if (TAKES_VALUE.indexOf(letters.charAt(i)) >= 0 && next < words.size()) {
        dashed.add(words.get(next++));
      }
    }
    dashed.addAll(words.subList(next, words.size()));
    return dashed;
  }
}
