package dev.gatemux.tui.view;

import dev.gatemux.panes.session.Option;
import dev.gatemux.tui.chrome.KeyHints;
import dev.gatemux.tui.verbs.Binding;
import dev.gatemux.tui.verbs.Verbs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which keys do what, as they are bound now, so that no hint names a key that was moved. */
record KeyNames(Verbs verbs, View view) {
  static final String ROOT = "root";
  static final String PREFIX = "prefix";

  String prefix() {
    return view.session().options().text(Option.PREFIX);
  }

  /** The first keys that run a verb, such as {@code C-b ?}; empty if none do. */
  String of(String verb) {
    for (Binding binding : verbs.bindings(PREFIX)) {
      if (binding.verb().equals(verb)) {
        return prefix() + " " + binding.key();
      }
    }
    for (Binding binding : verbs.bindings(ROOT)) {
      if (binding.verb().equals(verb)) {
        return binding.key().toString();
      }
    }
    return "";
  }

  String orVerb(String verb) {
    String keys = of(verb);
    return keys.isEmpty() ? ":" + verb : keys;
  }

  /** What the client has pressed so far, if that was not a whole binding. */
  @Nullable String waitingTable() {
    String table = verbs.keyTable(view);
    return table.equals(ROOT) ? null : table.equals(PREFIX) ? prefix() : table;
  }

  /** The waiting table's keys. A run of keys that differ only in a digit is one hint. */
  List<KeyHints.Hint> hints() {
    List<KeyHints.Hint> hints = new ArrayList<>();
    String runStart = "";
    String runNote = "";
    for (Binding binding : verbs.bindings(verbs.keyTable(view))) {
      String key = binding.key().toString();
      String note = binding.description();
      boolean digit = key.length() == 1 && Character.isDigit(key.charAt(0));
      String stem = digit && note.endsWith(key) ? note.substring(0, note.length() - 1) : "";
      if (!stem.isEmpty() && stem.equals(runNote)) {
        hints.set(hints.size() - 1, new KeyHints.Hint(runStart + "-" + key, stem + "by number"));
      } else {
        hints.add(new KeyHints.Hint(key, note));
        runStart = key;
        runNote = stem;
      }
    }
    return hints;
  }
}
