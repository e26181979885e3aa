package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.shell.Braces;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Part;
import dev.gatemux.gate.shell.Script;
import dev.gatemux.gate.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringTokenizer;
import org.jspecify.annotations.Nullable;

/**
 * Expands one word as far as can be known, judging the commands inside it on the way.
 *
 * <p>A variable that is unset or cannot be seen stays in the text as <code>${NAME}</code>. That
 * keeps a command's shape ({@code ssh $HOST reboot} is no login to "reboot"), and lets whoever
 * judges a path ask what it is with the variable empty.
 */
final class Expansion {
  private static final int CHARACTERS_PER_WORK = 16;
  private static final int MAX_TRIMMED = 512;

  private final Site site;
  private final Scope scope;
  private final Word word;
  private final boolean splits;
  private final List<Arg> fields = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private boolean started;
  private boolean known = true;
  private boolean glob;
  private Content content = Content.UNKNOWN;

  private Expansion(Site site, Scope scope, Word word, boolean splits) {
    this.site = site;
    this.scope = scope;
    this.word = word;
    this.splits = splits;
  }

  /** The arguments that a word becomes. */
  static List<Arg> fields(Site site, Scope scope, Word word) {
    List<Word> words = Braces.expand(word).orElse(List.of(word));
    List<Arg> all = new ArrayList<>();
    for (Word each : words) {
      all.addAll(new Expansion(site, scope, each, true).expand());
    }
    if (site.text().dialect() == Dialect.ZSH) {
      all.forEach(field -> GlobQualifiers.judge(site, scope, field));
    }
    return all.size() == 1 ? List.of(asTyped(all.getFirst(), site)) : all;
  }

  /** The word as one value, as in an assignment or a redirect. */
  static Arg single(Site site, Scope scope, Word word) {
    Expansion expansion = new Expansion(site, scope, word, false);
    expansion.started = true;
    return asTyped(expansion.expand().getFirst(), site);
  }

  private static Arg asTyped(Arg arg, Site site) {
    String typed = site.text().source().substring(arg.start(), arg.end());
    return new Arg(
        arg.text(), arg.known(), arg.glob(), typed, arg.start(), arg.end(), arg.content());
  }

  private List<Arg> expand() {
    for (Part part : word.parts()) {
      switch (part) {
        case Part.Literal literal ->
            append(literal.text(), true, !literal.quoted() && isWild(literal.text()));
        case Part.Tilde tilde -> tilde(tilde.user());
        case Part.Parameter parameter -> parameter(parameter);
        case Part.Substitution substitution -> substitute(substitution);
        case Part.ProcessSubstitution process -> {
          content = run(process.body(), process.written() ? Content.UNKNOWN : Call.KEYBOARD);
          append("/dev/fd/63", true, false);
        }
        case Part.Arithmetic arithmetic -> {
          single(site, scope, arithmetic.expression());
          append(Arg.UNSEEN, false, false);
        }
        case Part.Array array ->
            insert(
                array.elements().stream().flatMap(e -> fields(site, scope, e).stream()).toList(),
                true);
      }
    }
    endField();
    return fields;
  }

  private static boolean isWild(String text) {
    return Glob.isPattern(text) || text.contains("!(");
  }

  private void tilde(String user) {
    String path =
        switch (user) {
          case "" -> scope.home();
          case "root" -> "/root";
          case "+" -> Objects.requireNonNullElse(scope.folder(), ".");
          case "-" -> Arg.UNSEEN;
          default -> "/home/" + user;
        };
    append(path, true, false);
  }

  private Content run(Script body, Content stdin) {
    return new Walk(site.within(Trail.Step.WRAPPER), scope.child()).script(body, stdin);
  }

  private void substitute(Part.Substitution substitution) {
    site.ledger().substitutes(site);
    Content output = run(substitution.body(), Call.KEYBOARD);
    content = Outputs.mixed(content, output);
    List<Arg> value =
        output.text() != null
            ? List.of(Scope.word(output.text().stripTrailing()))
            : output.names().isEmpty() ? List.of(Scope.word(Arg.UNSEEN)) : output.names();
    insert(value, substitution.quoted());
  }

  private void parameter(Part.Parameter parameter) {
    Arg index = parameter.index() == null ? null : single(site, scope, parameter.index());
    Arg argument =
        parameter.argument() == null ? Scope.word("") : single(site, scope, parameter.argument());
    String name = parameter.name();
    List<Arg> value = null;
    if (parameter.prefix().isEmpty() && !name.isEmpty()) {
      value = element(lookUp(name), index, name);
      // In fish an unset variable takes its whole unquoted word with it.
      boolean canBeEmpty = parameter.quoted() || site.text().dialect() != Dialect.FISH;
      if (value == null && parameter.plain() && canBeEmpty) {
        append("${" + name + "}", false, false);
        return;
      }
      value = operate(parameter, value, argument);
    }
    insert(value == null ? List.of(Scope.word(Arg.UNSEEN + name)) : value, parameter.quoted());
  }

  private @Nullable List<Arg> lookUp(String name) {
    if (name.equals("*") || name.equals("argv")) {
      return scope.value(Scope.POSITIONAL);
    }
    if (name.length() > 1 || name.charAt(0) < '1' || name.charAt(0) > '9') {
      return scope.value(name);
    }
    List<Arg> given = scope.value(Scope.POSITIONAL);
    int position = name.charAt(0) - '1';
    return given == null || position >= given.size() ? null : List.of(given.get(position));
  }

  private @Nullable List<Arg> element(@Nullable List<Arg> all, @Nullable Arg index, String name) {
    boolean bash = site.text().dialect() == Dialect.BASH;
    if (all == null || all.isEmpty()) {
      return all;
    }
    if (index == null) {
      return bash && !name.equals("@") && !name.equals("*") ? all.subList(0, 1) : all;
    }
    if (index.is("@") || index.is("*")) {
      return all;
    }
    int at = Glob.matches("[0-9]", index.text()) ? index.text().charAt(0) - (bash ? '0' : '1') : -1;
    return at >= 0 && at < all.size() ? List.of(all.get(at)) : null;
  }

  private @Nullable List<Arg> operate(
      Part.Parameter parameter, @Nullable List<Arg> value, Arg argument) {
    String operator = parameter.operator();
    boolean blank = value != null && (value.isEmpty() || value.getFirst().is(""));
    boolean absent =
        value == null ? scope.isUnset(parameter.name()) : blank && operator.startsWith(":");
    return switch (operator) {
      case "" -> value;
      case "-", ":-" -> absent ? List.of(argument) : value;
      case "=", ":=" -> {
        if (absent) {
          scope.set(parameter.name(), List.of(argument));
        }
        yield absent ? List.of(argument) : value;
      }
      case "+", ":+" -> absent ? List.of() : List.of(argument);
      case "?", ":?" -> {
        if (value == null || absent) {
          scope.hide(parameter.name());
        }
        yield absent ? null : value;
      }
      case "#", "##", "%", "%%" ->
          value == null ? null : value.stream().map(v -> trim(v, operator, argument)).toList();
      default -> null;
    };
  }

  private Arg trim(Arg value, String operator, Arg pattern) {
    String whole = value.text();
    int length = whole.length();
    if (value.glob()) {
      return Scope.word(ProcessIds.namesOf(value));
    }
    if (!value.known() || !pattern.known() || length > MAX_TRIMMED) {
      return Scope.word(Arg.UNSEEN);
    }
    site.ledger().spend(length);
    boolean front = operator.startsWith("#");
    for (int step = 0; step <= length; step++) {
      int size = operator.length() == 2 ? length - step : step;
      int cut = front ? size : length - size;
      if (Glob.matches(pattern.text(), front ? whole.substring(0, cut) : whole.substring(cut))) {
        return value.with(front ? whole.substring(cut) : whole.substring(0, cut));
      }
    }
    return value;
  }

  private void insert(List<Arg> values, boolean quoted) {
    boolean resplit = splits && !quoted && site.text().dialect() != Dialect.FISH;
    for (int i = 0; i < values.size(); i++) {
      Arg value = values.get(i);
      if (i > 0 && splits) {
        endField();
      } else if (i > 0) {
        text.append(' ');
      }
      content = Outputs.mixed(content, value.content());
      if (!resplit) {
        append(value.text(), value.known(), value.glob());
        continue;
      }
      StringTokenizer pieces = new StringTokenizer(value.text(), " \t\n", true);
      while (pieces.hasMoreTokens()) {
        String piece = pieces.nextToken();
        if (piece.isBlank()) {
          endField();
        } else {
          append(piece, value.known() || !piece.contains("${"), isWild(piece));
        }
      }
    }
  }

  private void append(String piece, boolean seen, boolean wild) {
    site.ledger().spend(1 + piece.length() / CHARACTERS_PER_WORK);
    text.append(piece);
    started = true;
    known &= seen && !piece.contains(Arg.UNSEEN);
    glob |= wild;
  }

  private void endField() {
    if (started) {
      fields.add(new Arg(text.toString(), known, glob, "", word.start(), word.end(), content));
    }
    text.setLength(0);
    started = false;
    known = true;
    glob = false;
  }
}
