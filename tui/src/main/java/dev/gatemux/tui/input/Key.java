package dev.gatemux.tui.input;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A key with its modifiers, under tmux's names.
 *
 * <p>Keys that terminals cannot tell apart are one key: {@code C-m} is {@code Enter}, {@code C-B}
 * is {@code C-b}, {@code S-a} is {@code A}.
 *
 * @param code a character, or a number beyond Unicode for a key such as Up
 */
public record Key(int code, int modifiers) {
  // The bits of xterm's modifier parameter.
  public static final int SHIFT = 1;
  public static final int META = 2;
  public static final int CTRL = 4;

  public static final Key ENTER = of('\r');
  public static final Key ESCAPE = of(0x1b);
  public static final Key BACKSPACE = of(0x7f);
  public static final Key SPACE = of(' ');
  public static final Key UP = of(NamedKey.UP.code());
  public static final Key DOWN = of(NamedKey.DOWN.code());
  public static final Key LEFT = of(NamedKey.LEFT.code());
  public static final Key RIGHT = of(NamedKey.RIGHT.code());
  public static final Key HOME = of(NamedKey.HOME.code());
  public static final Key END = of(NamedKey.END.code());
  public static final Key PAGE_UP = of(NamedKey.PAGE_UP.code());
  public static final Key PAGE_DOWN = of(NamedKey.PAGE_DOWN.code());
  public static final Key DELETE = of(NamedKey.DELETE.code());
  public static final Key BACK_TAB = of(NamedKey.BACK_TAB.code());

  private static final String NAMED_CHARACTERS = "\r\t\033\177 ";
  private static final List<String> CHARACTER_NAMES =
      List.of("Enter", "Tab", "Escape", "BSpace", "Space");

  public Key {
    if (code < ' ' && code != '\r' && code != '\t' && code != 0x1b) {
      code += '@';
      modifiers |= CTRL;
    }
    if (code == '\t' && (modifiers & SHIFT) != 0) {
      code = NamedKey.BACK_TAB.code();
    }
    if ((modifiers & CTRL) != 0) {
      code = code >= 'A' && code <= 'Z' ? code + ('a' - 'A') : code == '@' ? ' ' : code;
      if ((modifiers & SHIFT) == 0 && (code == 'm' || code == 'i' || code == '[')) {
        code &= 0x1f;
        modifiers &= ~CTRL;
      }
    } else if ((modifiers & SHIFT) != 0 && code > ' ' && isPrintable(code)) {
      code = Character.toUpperCase(code);
      modifiers &= ~SHIFT;
    }
    if (code == NamedKey.BACK_TAB.code()) {
      modifiers &= ~SHIFT;
    }
  }

  /** The key that types a character, be it a control character. */
  public static Key of(int codePoint) {
    return new Key(codePoint, 0);
  }

  public static Key ctrl(char character) {
    return new Key(character, CTRL);
  }

  public static boolean isName(String name) {
    return parse(name).isPresent();
  }

  /** Reads a name such as {@code C-b}, {@code ^A}, {@code M-Left}, {@code PgUp} or {@code %}. */
  public static Optional<Key> parse(String name) {
    int modifiers = 0;
    if (name.length() > 1 && name.charAt(0) == '^') {
      modifiers = CTRL;
      name = name.substring(1);
    }
    for (; name.length() > 2 && name.charAt(1) == '-'; name = name.substring(2)) {
      int modifier = "SMC".indexOf(Character.toUpperCase(name.charAt(0)));
      if (modifier < 0) {
        return Optional.empty();
      }
      modifiers |= 1 << modifier;
    }
    int code = codeOf(name);
    return code < 0 ? Optional.empty() : Optional.of(new Key(code, modifiers));
  }

  private static int codeOf(String name) {
    if (name.codePointCount(0, name.length()) == 1) {
      return name.codePointAt(0);
    }
    for (int i = 0; i < CHARACTER_NAMES.size(); i++) {
      if (CHARACTER_NAMES.get(i).equalsIgnoreCase(name)) {
        return NAMED_CHARACTERS.charAt(i);
      }
    }
    for (NamedKey key : NamedKey.ALL) {
      for (String known : key.names) {
        if (known.equalsIgnoreCase(name)) {
          return key.code();
        }
      }
    }
    return -1;
  }

  public Key with(int more) {
    return new Key(code, modifiers | more);
  }

  public boolean has(int modifier) {
    return (modifiers & modifier) != 0;
  }

  /** Whether the key types its {@link #code} as text, as a letter or a space does. */
  public boolean isText() {
    return modifiers == 0 && isPrintable(code);
  }

  private static boolean isPrintable(int code) {
    return code <= Character.MAX_CODE_POINT && !Character.isISOControl(code);
  }

  /** The name that tmux prints. */
  @Override
  public String toString() {
    String prefix = (has(CTRL) ? "C-" : "") + (has(META) ? "M-" : "") + (has(SHIFT) ? "S-" : "");
    NamedKey named = NamedKey.ofCode(code);
    if (named != null) {
      return prefix + named.names.getFirst();
    }
    int index = NAMED_CHARACTERS.indexOf(code);
    return prefix + (index < 0 ? Character.toString(code) : CHARACTER_NAMES.get(index));
  }

  // Written out because a record's own equals would slow a fresh JVM's first keystroke.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key that && code == that.code && modifiers == that.modifiers;
  }

  @Override
  public int hashCode() {
    return code << 3 | modifiers;
  }
}
