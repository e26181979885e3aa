package dev.gatemux.tui.input;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that are not characters: tmux's names for them, and xterm's sequences. */
@SuppressWarnings("ImmutableEnumChecker") // the list of names is List.of
enum NamedKey {
  UP('A', 1, "Up"),
  DOWN('B', 1, "Down"),
  RIGHT('C', 1, "Right"),
  LEFT('D', 1, "Left"),
  HOME('H', 1, "Home"),
  END('F', 1, "End"),
  BACK_TAB('Z', 1, "BTab"),
  INSERT('~', 2, "IC", "Insert"),
  DELETE('~', 3, "DC", "Delete"),
  PAGE_UP('~', 5, "PPage", "PageUp", "PgUp"),
  PAGE_DOWN('~', 6, "NPage", "PageDown", "PgDn"),
  F1('P', 1, "F1"),
  F2('Q', 1, "F2"),
  F3('R', 1, "F3"),
  F4('S', 1, "F4"),
  F5('~', 15, "F5"),
  F6('~', 17, "F6"),
  F7('~', 18, "F7"),
  F8('~', 19, "F8"),
  F9('~', 20, "F9"),
  F10('~', 21, "F10"),
  F11('~', 23, "F11"),
  F12('~', 24, "F12"),
  PAD_ENTER('M', 0, "KPEnter"),
  PAD_TIMES('j', 0, "KP*"),
  PAD_PLUS('k', 0, "KP+"),
  PAD_MINUS('m', 0, "KP-"),
  PAD_POINT('n', 0, "KP."),
  PAD_DIVIDE('o', 0, "KP/"),
  PAD_0('p', 0, "KP0"),
  PAD_1('q', 0, "KP1"),
  PAD_2('r', 0, "KP2"),
  PAD_3('s', 0, "KP3"),
  PAD_4('t', 0, "KP4"),
  PAD_5('u', 0, "KP5"),
  PAD_6('v', 0, "KP6"),
  PAD_7('w', 0, "KP7"),
  PAD_8('x', 0, "KP8"),
  PAD_9('y', 0, "KP9");

  static final List<NamedKey> ALL = List.of(values());

  /** The last byte of the key's sequence. */
  final char last;

  /** The sequence's first parameter; 0 for the keypad, whose sequences have none. */
  final int number;

  /** The name that tmux prints, then the others that it accepts. */
  final List<String> names;

  NamedKey(char last, int number, String... names) {
    this.last = last;
    this.number = number;
    this.names = List.of(names);
  }

  /** The key's {@link Key#code}, which lies beyond Unicode. */
  int code() {
    return Character.MAX_CODE_POINT + 1 + ordinal();
  }

  static @Nullable NamedKey ofCode(int code) {
    return code > Character.MAX_CODE_POINT ? ALL.get(code - Character.MAX_CODE_POINT - 1) : null;
  }

  static @Nullable NamedKey ofSequence(int number, int last) {
    for (NamedKey key : ALL) {
      if (key.last == last && key.number == number) {
        return key;
      }
    }
    // What the Linux console, rxvt, screen and tmux send instead.
    return last != '~'
        ? null
        : switch (number) {
          case 1, 7 -> HOME;
          case 4, 8 -> END;
          case 11, 12, 13, 14 -> ALL.get(F1.ordinal() + number - 11);
          default -> null;
        };
  }
}
