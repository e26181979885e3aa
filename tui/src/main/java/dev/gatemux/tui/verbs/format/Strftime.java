package dev.gatemux.tui.verbs.format;

import java.time.Clock;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** C's time formats, in the C locale. A conversion that is not known stays as it is written. */
final class Strftime {
  private Strftime() {}

  static String format(String format, Instant time, Clock clock) {
    var out = new StringBuilder();
    for (int at = 0; at < format.length(); at++) {
      char next =
          format.charAt(at) == '%' && at + 1 < format.length() ? format.charAt(at + 1) : ' ';
      String pattern = pattern(next);
      if (pattern != null) {
        out.append(
            DateTimeFormatter.ofPattern(pattern, Locale.US).format(time.atZone(clock.getZone())));
        at++;
      } else if (next == 's') {
        out.append(time.getEpochSecond());
        at++;
      } else {
        out.append(format.charAt(at));
      }
    }
    return out.toString();
  }

  private static @Nullable String pattern(char conversion) {
    return switch (conversion) {
      case 'a' -> "EEE";
      case 'A' -> "EEEE";
      case 'b', 'h' -> "MMM";
      case 'B' -> "MMMM";
      case 'c' -> "EEE MMM ppd HH:mm:ss yyyy";
      case 'd' -> "dd";
      case 'D', 'x' -> "MM/dd/yy";
      case 'e' -> "ppd";
      case 'F' -> "yyyy-MM-dd";
      case 'H' -> "HH";
      case 'I' -> "hh";
      case 'j' -> "DDD";
      case 'k' -> "ppH";
      case 'l' -> "pph";
      case 'm' -> "MM";
      case 'M' -> "mm";
      case 'n' -> "\n";
      case 'p' -> "a";
      case 'r' -> "hh:mm:ss a";
      case 'R' -> "HH:mm";
      case 'S' -> "ss";
      case 't' -> "\t";
      case 'T', 'X' -> "HH:mm:ss";
      case 'y' -> "yy";
      case 'Y' -> "yyyy";
      case 'z' -> "Z";
      case 'Z' -> "zzz";
      case '%' -> "%";
      default -> null;
    };
  }
}
