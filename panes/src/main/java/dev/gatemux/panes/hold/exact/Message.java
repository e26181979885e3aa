package dev.gatemux.panes.hold.exact;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a hook sends: fields that each end in NUL and start with a tag. The first is <code>{</code>
 * and the kind, and the last is <code>}</code>, so a message that an interrupt cut short is dropped
 * when the next begins.
 */
record Message(String kind, List<String> fields) {
  static final char SHELL_PID = 'P';
  static final char ID = 'I';
  static final char FOLDER = 'D';
  static final char LINE = 'L';
  static final char STATUS = 'S';
  static final char VARIABLE_NAMES = 'N';
  static final char HISTORY_NUMBER = 'H';
  static final char HISTORY_ENTRY = 'E';
  static final char MAY_BE_UNFINISHED = 'U';
  static final char REPEATS_HISTORY = 'R';
  static final char CANNOT_HOLD = 'W';
  static final char ALIAS = 'a';
  static final char FUNCTION = 'f';
  static final char VARIABLE = 'v';

  @Nullable String get(char tag) {
    for (String field : fields) {
      if (field.charAt(0) == tag) {
        return field.substring(1);
      }
    }
    return null;
  }

  String text(char tag) {
    String value = get(tag);
    return value == null ? "" : value;
  }

  /** The fields of one tag that each read {@code name=value}. */
  Map<String, String> named(char tag) {
    Map<String, String> values = new HashMap<>();
    for (String field : fields) {
      int equals = field.indexOf('=');
      if (field.charAt(0) == tag && equals > 0) {
        values.put(field.substring(1, equals), field.substring(equals + 1));
      }
    }
    return values;
  }

  boolean has(char tag) {
    return get(tag) != null;
  }
}
