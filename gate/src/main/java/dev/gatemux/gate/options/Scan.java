package dev.gatemux.gate.options;

import dev.gatemux.gate.options.OptionTable.Declared;
import dev.gatemux.gate.options.OptionTable.Takes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One left-to-right pass over a command's words. */
final class Scan {
  private static final Set<String> SWITCHED_OFF = Set.of("false", "none", "$false");

  private static final Choice VARIABLE = Choice.of("$[A-Za-z_{]* \"${*\\[@]}\"");
  private static final Choice NAMED_FOR_OPTIONS =
      Choice.of("*opts *opts[}[]* *options *options[}[]* *flags *flags[}[]*");

  private final Syntax syntax;
  private final Style style;
  private final List<Arg> words;
  private final boolean guessing;
  private final List<Option> options = new ArrayList<>();
  private final List<Arg> operands = new ArrayList<>();
  private final List<Integer> positions = new ArrayList<>();
  private boolean guessable;
  private int at = 1;

  Scan(Syntax syntax, List<Arg> words, boolean guessing) {
    this.syntax = syntax;
    this.style = syntax.style();
    this.words =
        style.onWindows()
            ? words.stream()
                .flatMap(word -> word.onWindows(style == Style.POWERSHELL).stream())
                .toList()
            : words;
    this.guessing = guessing;
  }

  Arguments all() {
    int dashes = -1;
    for (; at < words.size(); at++) {
      Arg word = words.get(at);
      boolean ended = dashes >= 0 || (syntax.ordered() && !operands.isEmpty());
      if (!ended && word.is("--")) {
        dashes = at;
      } else if (!ended && holdsOptions(word)) {
        options.add(new Option(List.of(), word.text(), null, at, at));
      } else if (ended || !style.isOption(word.text())) {
        operands.add(word);
        positions.add(at);
      } else {
        option(word);
      }
    }
    return new Arguments(words, options, operands, positions, dashes, guessable);
  }

  /** An unquoted variable that cannot be seen, as in {@code ssh $OPTS host}, may hold options. */
  private boolean holdsOptions(Arg word) {
    if (word.known() || at == words.size() - 1 || !VARIABLE.matches(word.typed())) {
      return false;
    }
    guessable = true;
    return guessing || NAMED_FOR_OPTIONS.matches(word.typed().toLowerCase(Locale.ROOT));
  }

  private void option(Arg word) {
    String text = word.text();
    int split = text.indexOf(style.onWindows() ? ':' : '=');
    if (style == Style.WINDOWS && split < 0 && text.startsWith("/")) {
      for (String name : text.substring(1).split("/", -1)) {
        named("/" + name, null);
      }
      return;
    }
    String name = split < 0 ? text : text.substring(0, split);
    boolean bundles = style == Style.PLAIN || style == Style.GNU;
    if (bundles && !name.startsWith("--") && !isNumber(name) && find(name, false) == null) {
      bundle(word);
    } else {
      named(name, split < 0 ? null : word.from(split + 1));
    }
  }

  private void named(String spelling, @Nullable Arg attached) {
    String name = style.normal(spelling);
    Declared declared = find(name, false);
    if (declared == null
        && (style == Style.POWERSHELL || (style == Style.GNU && name.startsWith("--")))) {
      declared = find(name, true);
    }
    add(spelling, declared, attached, true);
  }

  private void bundle(Arg word) {
    String text = word.text();
    for (int i = 1; i < text.length(); i++) {
      String name = "-" + text.charAt(i);
      Declared declared = find(name, false);
      boolean last = i == text.length() - 1;
      if (!last && text.charAt(i + 1) == '=') {
        add(name, declared, word.from(i + 2), true);
        return;
      }
      if (!last && declared != null && declared.takes() != Takes.NOTHING) {
        add(name, declared, word.from(i + 1), true);
        return;
      }
      add(name, declared, null, last);
    }
  }

  private void add(
      String spelling, @Nullable Declared declared, @Nullable Arg given, boolean last) {
    int first = at;
    Takes takes = declared == null ? Takes.NOTHING : declared.takes();
    boolean needsValue = takes == Takes.ONE || takes == Takes.TWO;
    Arg value = given;
    if (value == null && last && at + 1 < words.size()) {
      boolean maybe = declared == null && !words.get(at + 1).text().startsWith("-");
      guessable |= maybe;
      if (needsValue || (maybe && guessing)) {
        value = words.get(++at);
      }
    }
    if (takes == Takes.TWO && at + 1 < words.size()) {
      at++;
    }
    List<String> names = declared == null ? List.of(style.normal(spelling)) : declared.names();
    boolean off =
        given != null
            && !needsValue
            && SWITCHED_OFF.contains(given.text().toLowerCase(Locale.ROOT));
    options.add(new Option(off ? List.of() : names, spelling, value, first, at));
  }

  private @Nullable Declared find(String name, boolean abbreviated) {
    for (Syntax.Scoped scoped : syntax.tables().reversed()) {
      if (inForce(scoped.verbs())) {
        Declared found =
            abbreviated ? scoped.table().abbreviated(name) : scoped.table().exactly(name);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }

  private boolean inForce(List<Choice> verbs) {
    for (int i = 0; i < verbs.size(); i++) {
      if (i >= operands.size() || !verbs.get(i).matches(operands.get(i).text())) {
        return false;
      }
    }
    return true;
  }

  /** {@code -15} is one option, not {@code -1} and {@code -5}. */
  private static boolean isNumber(String name) {
    for (int i = 1; i < name.length(); i++) {
      if (!Character.isDigit(name.charAt(i))) {
        return false;
      }
    }
    return true;
  }
}
