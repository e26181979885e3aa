package dev.gatemux.panes.session;

import java.util.Collections;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The options set at one level: globally, or for a session, a window or a pane. What is not set
 * here comes from the level above. Values are checked before they are set.
 */
public final class Options {
  private final SortedMap<String, String> own = new TreeMap<>();
  private @Nullable Options above;

  Options(@Nullable Options above) {
    this.above = above;
  }

  static Options defaults(Option.Scope scope) {
    var options = new Options(null);
    for (Option option : Option.values()) {
      if (option.scope() == scope) {
        options.set(option, option.initial());
      }
    }
    return options;
  }

  /** The value of an option or a user's {@code @name}, from here or above. */
  public @Nullable String find(String name) {
    String value = own.get(name);
    return value != null || above == null ? value : above.find(name);
  }

  public String text(Option option) {
    return Objects.requireNonNull(find(option.label()), option.label());
  }

  public int number(Option option) {
    return Integer.parseInt(text(option));
  }

  public boolean flag(Option option) {
    return !text(option).equals("off");
  }

  /** The cells that an {@link Option.Type#EXTENT} option stands for, out of a total. */
  int extent(Option option, int total) {
    String value = text(option);
    return value.endsWith("%")
        ? total * Integer.parseInt(value, 0, value.length() - 1, 10) / 100
        : Integer.parseInt(value);
  }

  /** What is set at this level alone. */
  public SortedMap<String, String> own() {
    return Collections.unmodifiableSortedMap(own);
  }

  public void set(Option option, String value) {
    set(option.label(), value);
  }

  public void set(String name, String value) {
    own.put(name, value);
  }

  /** Inherits again; at the top level, goes back to the default. */
  public void unset(String name) {
    own.remove(name);
    Option option = Option.named(name);
    if (above == null && option != null) {
      set(option, option.initial());
    }
  }

  void moveUnder(Options level) {
    above = level;
  }
}
