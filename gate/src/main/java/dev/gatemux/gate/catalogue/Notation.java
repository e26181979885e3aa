package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.options.Style;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/** Reads the forms of one tool, as docs/writing-rules.md describes them. */
final class Notation {
  private final Map<String, String> sets;
  private final Style style;
  private final boolean ignoreCase;
  private final Set<String> mentioned = new LinkedHashSet<>();

  Notation(Map<String, String> sets, Style style, boolean ignoreCase) {
    this.sets = sets;
    this.style = style;
    this.ignoreCase = ignoreCase || style.onWindows();
  }

  static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer each = new StringTokenizer(text); each.hasMoreTokens(); ) {
      words.add(each.nextToken());
    }
    return words;
  }

  Style style() {
    return style;
  }

  /** The options that forms have named so far; they can be abbreviated like declared ones. */
  List<String> mentioned() {
    return List.copyOf(mentioned);
  }

  Forms forms(List<String> when, List<String> unless) {
    return new Forms(
        when.stream().map(this::form).toList(), unless.stream().map(this::form).toList());
  }

  Choice operand(String test) {
    return choice(test, ignoreCase);
  }

  private Form form(String text) {
    List<Form.Step> path = new ArrayList<>();
    List<Form.Test> tests = new ArrayList<>();
    for (String word : words(text)) {
      boolean wanted = !word.startsWith("!");
      String test = wanted ? word : word.substring(1);
      if (style.isOption(alternatives(test).getFirst())) {
        tests.add(option(test, wanted));
      } else if (!wanted || word.startsWith("~")) {
        tests.add(new Form.HasOperand(operand(word.substring(1)), wanted));
      } else {
        path.add(
            switch (word) {
              case "..." -> new Form.Skip();
              case "$" -> new Form.End();
              default -> new Form.Next(operand(word));
            });
      }
    }
    return new Form(path, tests, ignoreCase);
  }

  private Form.Test option(String test, boolean wanted) {
    int equals = test.indexOf('=');
    List<String> names = new ArrayList<>();
    for (String name : alternatives(equals < 0 ? test : test.substring(0, equals))) {
      if (!style.isOption(name)) {
        throw new IllegalArgumentException("options and operands are mixed in " + test);
      }
      names.add(style.normal(name));
      if (!Glob.isPattern(name)) {
        mentioned.add(equals < 0 ? name : name + "=");
      }
    }
    Choice values = equals < 0 ? null : choice(test.substring(equals + 1), true);
    return new Form.HasOption(new Choice(names), values, wanted);
  }

  private Choice choice(String text, boolean fold) {
    List<String> all = alternatives(text);
    return new Choice(fold ? all.stream().map(a -> a.toLowerCase(Locale.ROOT)).toList() : all);
  }

  private List<String> alternatives(String text) {
    List<String> all = new ArrayList<>();
    StringBuilder current = new StringBuilder();
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : '|';
      if (c == '\\' && i + 1 < text.length()) {
        char escaped = text.charAt(++i);
        current.append(escaped == 's' ? " " : "\\" + escaped);
      } else if (c != '|') {
        current.append(c);
      } else {
        addAlternative(current.toString(), all);
        current.setLength(0);
      }
    }
    return all;
  }

  private void addAlternative(String alternative, List<String> all) {
    if (!alternative.startsWith("@")) {
      all.add(alternative);
      return;
    }
    String set = sets.get(alternative.substring(1));
    if (set == null) {
      throw new IllegalArgumentException("no set is named " + alternative);
    }
    words(set.replace('|', ' ')).forEach(member -> all.addAll(alternatives(member)));
  }
}
