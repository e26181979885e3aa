package dev.gatemux.tui.verbs;

import dev.gatemux.panes.session.Option;
import dev.gatemux.panes.session.Option.Scope;
import dev.gatemux.panes.session.Options;
import dev.gatemux.panes.session.Tile;
import dev.gatemux.tui.verbs.syntax.VerbException;
import dev.gatemux.tui.verbs.syntax.Words;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Verbs that set and show options. An option's own scope outranks the flags, as in tmux. */
final class OptionVerbs {
  private OptionVerbs() {}

  static List<Verb> all() {
    return List.of(
        new Verb(
            "set-option set",
            "[-aFgopqsuUw] [-t target-pane] option [value]",
            "Set an option; -g for all, -u to inherit again, -a to append",
            call -> set(call, flaggedScope(call))),
        new Verb(
            "set-window-option setw",
            "[-aFgoqu] [-t target-window] option [value]",
            "The same as set-option -w",
            call -> set(call, Scope.WINDOW)),
        new Verb(
            "show-options show",
            "[-Agpqsvw] [-t target-pane] [option]",
            "Print options; -v only the value, -A inherited ones too",
            call -> show(call, flaggedScope(call))),
        new Verb(
            "show-window-options showw",
            "[-gv] [-t target-window] [option]",
            "The same as show-options -w",
            call -> show(call, Scope.WINDOW)));
  }

  private static Scope flaggedScope(Call call) {
    if (call.has('s')) {
      return Scope.SERVER;
    }
    return call.has('w') || call.has('p') ? Scope.WINDOW : Scope.SESSION;
  }

  /** The options that the flags and the target mean. */
  private static Options level(Call call, Scope scope) {
    if (scope == Scope.SERVER || call.has('g')) {
      return call.server().sessions().options(scope);
    }
    String kind = scope == Scope.SESSION ? "session" : call.has('p') ? "pane" : "window";
    Tile tile =
        Targets.found(
            call.tileIfAny(),
            call.has('t') ? "no such " + kind + ": " + call.value('t') : "no current " + kind);
    if (scope == Scope.SESSION) {
      return tile.window().session().options();
    }
    return call.has('p') ? tile.options() : tile.window().options();
  }

  /** The full name in the first operand; null for an unknown one that {@code -q} excuses. */
  private static @Nullable String name(Call call) {
    String name = call.expand(call.operands().getFirst(), call.tileIfAny());
    try {
      return name.startsWith("@") ? name : OptionValues.named(name).label();
    } catch (VerbException unknown) {
      if (call.has('q')) {
        return null;
      }
      throw unknown;
    }
  }

  private static void set(Call call, Scope flagged) {
    String name = name(call);
    if (name == null) {
      return;
    }
    Option option = Option.named(name);
    Scope scope = option == null ? flagged : option.scope();
    Options level = level(call, scope);
    if (call.has('u') || call.has('U')) {
      level.unset(name);
      if (call.has('U') && scope == Scope.WINDOW) {
        call.window().tiles().forEach(tile -> tile.options().unset(name));
      }
    } else if (!call.has('o') || !level.own().containsKey(name)) {
      String value = value(call, option, level, name);
      if (option == Option.PREFIX || option == Option.PREFIX2) {
        notePrefix(call, level.text(option), value);
      }
      level.set(name, value);
    } else if (!call.has('q')) {
      throw new VerbException("already set: " + name);
    }
    call.server().sessions().changed();
  }

  /** Before the first pane only the user's own start-up file runs, and it may be read again. */
  private static void notePrefix(Call call, String before, String after) {
    boolean byScript = !call.run().byPerson() && !call.server().sessions().tiles().isEmpty();
    if (!byScript || !after.equals(before)) {
      call.server().keys().prefixSet(after, byScript);
    }
  }

  private static String value(Call call, @Nullable Option option, Options level, String name) {
    String given = call.operands().size() < 2 ? null : call.operands().get(1);
    if (given != null && call.has('F')) {
      given = call.expand(given, call.tileIfAny());
    }
    Option.Type type = option == null ? Option.Type.TEXT : option.type();
    String own = level.own().getOrDefault(name, "");
    if (given != null && call.has('a') && type == Option.Type.TEXT) {
      given = own + given;
    } else if (given != null && type == Option.Type.WORDS) {
      given = ((call.has('a') ? own + " " : "") + given.replace(',', ' ').strip()).strip();
    }
    return option == null
        ? Targets.found(given, "empty value")
        : OptionValues.checked(option, given, level.text(option));
  }

  private static void show(Call call, Scope flagged) {
    if (call.operands().isEmpty()) {
      Options level = level(call, flagged);
      var names = new TreeSet<>(level.own().keySet());
      for (Option option : Option.values()) {
        if (option.scope() == flagged) {
          names.add(option.label());
        }
      }
      names.forEach(name -> print(call, level, name));
      return;
    }
    String name = name(call);
    if (name == null || (call.has('q') && call.has('t') && call.tileIfAny() == null)) {
      return;
    }
    Option option = Option.named(name);
    Options level = level(call, option == null ? flagged : option.scope());
    if (!print(call, level, name) && option == null && !call.has('q')) {
      throw new VerbException("invalid option: " + name);
    }
  }

  /** Says whether the option has a value to print at this level. */
  private static boolean print(Call call, Options level, String name) {
    boolean own = level.own().containsKey(name);
    if (!own && (!call.has('A') || level.find(name) == null)) {
      return false;
    }
    String value = Objects.requireNonNull(level.find(name));
    Option option = Option.named(name);
    boolean array = option != null && option.type() == Option.Type.WORDS;
    List<String> items = array ? List.of(value.split(" +")) : List.of(value);
    boolean text = option == null || option.type() == Option.Type.TEXT;
    for (int i = 0; i < items.size(); i++) {
      String label = name + (array ? "[" + i + "]" : "") + (own ? " " : "* ");
      String item = items.get(i);
      call.print(call.has('v') ? item : label + (text ? Words.quote(item) : item));
    }
    return true;
  }
}
