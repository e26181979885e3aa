package dev.gatemux.gate.options;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The options that a tool declares, from text such as {@code -f|--force -o|--output=}. */
public final class OptionTable {
  enum Takes {
    NOTHING,
    ATTACHED,
    ONE,
    TWO
  }

  record Declared(List<String> names, Takes takes) {}

  private final Map<String, Declared> byName = new HashMap<>();

  public OptionTable(List<String> declarations, Style style) {
    for (String declaration : declarations) {
      int equals = declaration.indexOf('=');
      Takes takes =
          switch (equals < 0 ? "" : declaration.substring(equals)) {
            case "" -> Takes.NOTHING;
            case "=?" -> Takes.ATTACHED;
            case "=" -> Takes.ONE;
            case "==" -> Takes.TWO;
            default -> throw new IllegalArgumentException("`=` must end the option " + declaration);
          };
      List<String> names = new ArrayList<>();
      for (String name :
          (equals < 0 ? declaration : declaration.substring(0, equals)).split("\\|", -1)) {
        if (!style.isOption(name)) {
          throw new IllegalArgumentException("not an option: " + declaration);
        }
        names.add(style.normal(name));
      }
      Declared declared = new Declared(List.copyOf(names), takes);
      names.forEach(name -> byName.put(name, declared));
    }
  }

  @Nullable Declared exactly(String name) {
    return byName.get(name);
  }

  /** The option that starts this way; the shortest, so that {@code --forc} is not a longer kin. */
  @Nullable Declared abbreviated(String prefix) {
    String best = null;
    for (String name : byName.keySet()) {
      if (name.startsWith(prefix) && (best == null || name.length() < best.length())) {
        best = name;
      }
    }
    return best == null ? null : byName.get(best);
  }
}
