package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.options.Option;
import dev.gatemux.gate.risk.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * find and fd. What they find stands as one pattern for each starting point: {@code start/**} if no
 * test narrows the search, and otherwise a path with a part that cannot be seen.
 */
final class Find {
  private static final Choice LEADING = Choice.of("-[HLPEXdsxf] -O? --");
  private static final Choice RUNS = Choice.of("-exec -execdir -ok -okdir");
  private static final Choice DELETES = Choice.of("rm */rm unlink shred");
  private static final Choice WRITES = Choice.of("-fprint -fprint0 -fprintf -fls");
  private static final Choice NAMES = Choice.of("-name -iname");
  private static final Choice NARROWS =
      Choice.of(
          "-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname -ilname -?time"
              + " -?min -newer* -?newer -size -user -group -uid -gid -perm -inum -samefile -links"
              + " -fstype -used -context -flags -xtype");
  private static final Choice NARROWS_ALONE = Choice.of("-empty -nouser -nogroup -executable");
  private static final Choice OTHER_WITH_VALUE =
      Choice.of("-type -maxdepth -mindepth -printf -regextype -files0-from -D");

  private final Call call;
  private final List<Arg> words;
  private final List<Arg> starts = new ArrayList<>();
  private boolean narrowed;
  private boolean shallow;
  private boolean onlyFolders;
  private String name = Arg.UNSEEN;

  private Find(Call call) {
    this.call = call;
    this.words = call.words();
  }

  static Content judge(Call call) {
    return new Find(call).read();
  }

  private Content read() {
    int at = 1;
    while (at < words.size() && LEADING.matches(words.get(at).text())) {
      at++;
    }
    while (at < words.size() && !startsExpression(words.get(at).text())) {
      starts.add(words.get(at++));
    }
    if (starts.isEmpty()) {
      starts.add(call.word("."));
    }
    List<Content> outputs = new ArrayList<>();
    int brackets = 0;
    for (; at < words.size(); at++) {
      String word = words.get(at).text();
      boolean negated = words.get(at - 1).is("!") || words.get(at - 1).is("-not");
      if (RUNS.matches(word)) {
        int end = endOfCommand(at + 1);
        outputs.add(run(call, words.subList(at + 1, end), found(), false));
        if (end < words.size() && DELETES.matches(words.get(at + 1).text())) {
          printInstead(words.get(at), words.get(end));
        }
        at = end;
      } else if (word.equals("-delete")) {
        delete(words.get(at));
      } else if (word.equals("(") || word.equals(")")) {
        brackets += word.equals("(") ? 1 : -1;
      } else if (brackets == 0 && (word.equals("-o") || word.equals("-or"))) {
        // The tests so far do not narrow what follows, as in `-path x -prune -o -type f -delete`.
        narrowed = false;
        onlyFolders = false;
        name = Arg.UNSEEN;
      } else if (at + 1 < words.size() && takesValue(word)) {
        test(word, words.get(++at), negated);
      } else {
        narrowed |= NARROWS_ALONE.matches(word) && !negated;
      }
    }
    return outputs.isEmpty() ? Content.ofNames(found()) : Outputs.inTurn(outputs);
  }

  private static boolean startsExpression(String word) {
    return word.startsWith("-") || word.equals("(") || word.equals("!");
  }

  private static boolean takesValue(String word) {
    return NARROWS.matches(word) || OTHER_WITH_VALUE.matches(word) || WRITES.matches(word);
  }

  private void test(String test, Arg value, boolean negated) {
    boolean byName = NAMES.matches(test) || test.endsWith("path");
    if (WRITES.matches(test)) {
      Writing.overwrite(call, value, Content.UNKNOWN);
    } else if (test.equals("-type") && !negated) {
      onlyFolders = value.is("d");
      narrowed |= !onlyFolders && !value.text().contains("f");
    } else if (test.equals("-maxdepth")) {
      shallow = value.is("1") || value.is("0");
    } else if (NARROWS.matches(test) && !(byName && (negated || value.is("*")))) {
      narrowed = true;
      name = NAMES.matches(test) ? value.text() : name;
    }
  }

  private int endOfCommand(int from) {
    int end = from;
    while (end < words.size()
        && !words.get(end).is(";")
        && !(words.get(end).is("+") && words.get(end - 1).is("{}"))) {
      end++;
    }
    return end;
  }

  private void delete(Arg action) {
    // -delete removes a folder only if it is empty.
    narrowed |= onlyFolders;
    Deleting.matches(call, found(), !shallow, printInstead(action, action));
  }

  /** Offers, as find's dry run, the command with this action only printing; empty if it cannot. */
  private String printInstead(Arg first, Arg last) {
    Span span = call.span();
    if (first.typed().isEmpty() || first.start() < span.start() || last.end() > span.end()) {
      return "";
    }
    String source = call.site().text().source();
    String printing =
        source.substring(span.start(), first.start())
            + "-print"
            + source.substring(last.end(), span.end());
    call.ledger().rehearses(call.site(), span, () -> printing);
    return printing;
  }

  private List<Arg> found() {
    if (shallow && narrowed && !name.contains(Arg.UNSEEN) && !Glob.isPattern(name)) {
      return starts.stream().map(start -> below(start, "/" + name)).toList();
    }
    String below = narrowed ? "/" + Arg.UNSEEN + "/" + name : shallow ? "/*" : "/**";
    return starts.stream().map(start -> below(start, below)).toList();
  }

  private static Arg below(Arg start, String below) {
    // An empty starting point is an error, or no word at all; it is never the root.
    String folder =
        Unset.allEmptied(start.text()).isEmpty()
            ? Arg.UNSEEN + String.join("", Unset.names(start.text()))
            : start.text();
    return start.pattern(folder.endsWith("/") ? folder + below.substring(1) : folder + below);
  }

  private static Content run(Call call, List<Arg> command, List<Arg> found, boolean appends) {
    return Batches.each(call.fed(Call.KEYBOARD), command, "{}", found, appends);
  }

  static Content fd(Call call, Arguments all) {
    int exec = call.words().size();
    boolean narrowed = false;
    for (Option option : all.options()) {
      if (option.names().contains("-x") || option.names().contains("-X")) {
        exec = option.first();
        break;
      }
      narrowed |= option.value() != null && !option.names().contains("-t");
    }
    List<Arg> own = new ArrayList<>();
    for (int i = 0; i < all.operands().size() && all.positions().get(i) < exec; i++) {
      own.add(all.operands().get(i));
    }
    narrowed |= !own.isEmpty() && !own.getFirst().is(".") && !own.getFirst().is("");
    String below = narrowed ? "/" + Arg.UNSEEN + "/" + Arg.UNSEEN : "/**";
    List<Arg> starts = own.size() > 1 ? own.subList(1, own.size()) : List.of(call.word("."));
    List<Arg> found = starts.stream().map(start -> below(start, below)).toList();
    return exec == call.words().size()
        ? Content.ofNames(found)
        : run(call, call.words().subList(exec + 1, call.words().size()), found, true);
  }
}
