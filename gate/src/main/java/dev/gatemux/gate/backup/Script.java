package dev.gatemux.gate.backup;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes the POSIX shell scripts that make and restore a backup where gatemux is not installed.
 * Each is one line, and its own text holds no single quote and no doubled backslash, so that every
 * shell reads it alike inside single quotes.
 */
final class Script {
  static final String WILDCARD = "[*?]|\\[[!^]?[\\w.-]+]";

  private static final String COPY =
      """
      size() { if [ -e "$2" ]; then s=$(du -sk "$2"); k=$((k+${s%%[!0-9]*})); fi; };
      keep() { n=$((n+1)); if [ -e "$2" ] || [ -h "$2" ]; then printf "Backing up %s\\n" "$2";
      mkdir "$w/$n"; printf %s "$2" >"$w/$n/path"; cp -pR -$1 "$2" "$w/$n/$1"; fi; };
      """;

  private static final String ROOM =
      """
      f=$(df -Pk "$w" | { read h; read a b c f r; echo $f; });
      [ $k -le $f ] || { echo "It needs $k kB of space, and $f kB is free"; exit 28; };
      """;

  private static final String RESTORE =
      """
      [ "$(cat "$d/format")" = 1 ] || exit 1; e=0;
      ask() { printf "%s [y/N] " "$1"; read a; [ "$a" = y ] || { e=10; false; }; };
      for i in "$d"/*/[PH]; do n=${i%/*}; [ -d "$n" ] || continue;
      p=$(cat "$n/path"; echo .); p=${p%.};
      if [ -e "$p" ] || [ -h "$p" ]; then ask "$p exists, and may hold newer work. Replace it?" || continue;
      if [ -h "$i" ] || { [ -h "$p" ] && [ "$i" = "$n/P" ]; } || { [ -d "$p" ] && [ ! -d "$i" ]; };
      then mv "$p" "$n/replaced.$$"; else cp -pRH "$p" "$n/replaced.$$"; fi || exit 1; fi;
      if [ -d "$i" ] && [ ! -h "$i" ]; then mkdir -p "$p" && cp -pRPf "$i/." "$p";
      else mkdir -p "${p%/*}/" && cp -pRPf "$i" "$p"; fi && printf "Restored %s\\n" "$p" || e=1; done;
      """;

  /**
   * A command that prints something, and one that reads it back.
   *
   * @param what is saved, in a few words
   */
  record Dump(String what, String save, String restore) {}

  private final List<String> asTheyAre = new ArrayList<>();
  private final List<String> behindLinks = new ArrayList<>();
  private final List<Dump> dumps = new ArrayList<>();
  private final List<String> holds = new ArrayList<>();

  static String report(String id) {
    return "backup " + id + " exit ";
  }

  /** With {@code follow}, a link stands for what it points to, as it does for a write. */
  void addPath(String path, boolean glob, boolean follow) {
    boolean home = path.equals("~") || path.startsWith("~/");
    String start = home ? "\"$HOME\"" : path.startsWith("/") ? "" : "\"$PWD\"/";
    String rest = home ? path.substring(1) : path;
    String word = start + (rest.isEmpty() ? "" : glob ? pattern(rest) : word(rest));
    (follow ? behindLinks : asTheyAre).add(word);
    holds.add(path);
  }

  void add(Dump dump) {
    dumps.add(dump);
    holds.add(dump.what());
  }

  boolean isEmpty() {
    return holds.isEmpty();
  }

  boolean hasDumps() {
    return !dumps.isEmpty();
  }

  String holds() {
    return String.join(", ", holds);
  }

  String saving(String id) {
    StringBuilder body = new StringBuilder("mkdir -p \"$w\"; pwd >\"$w/folder\"; ");
    if (holds.size() > dumps.size()) {
      body.append(COPY.replace(";\n", "; "));
      body.append("k=1024; " + loops("size") + ROOM.replace(";\n", "; ") + "n=0; " + loops("keep"));
    }
    for (int at = 0; at < dumps.size(); at++) {
      Dump dump = dumps.get(at);
      body.append("echo Backing up " + word(dump.what()) + "; ");
      body.append(dump.save() + " >\"$w/dump-" + at + "\"; ");
    }
    body.append("echo 1 >\"$w/format\"; mv \"$w\" \"$d\"");
    String start = "umask 077; " + place(id) + "w=$d" + Backups.PARTIAL + "; ";
    return start + "(set -e; " + body + "); r=$?; echo; echo " + report(id) + "$r; exit $r";
  }

  String restoring(String id) {
    StringBuilder body = new StringBuilder(place(id) + RESTORE.replace(";\n", "; "));
    for (int at = 0; at < dumps.size(); at++) {
      Dump dump = dumps.get(at);
      body.append("if ask " + word("Restore " + dump.what() + "? That may replace newer work."));
      body.append("; then (cd \"$(cat \"$d/folder\")\" && " + dump.restore());
      body.append(") <\"$d/dump-" + at + "\" || e=1; fi; ");
    }
    return body + "exit $e";
  }

  static String words(List<String> words) {
    return words.stream().map(Script::word).collect(Collectors.joining(" "));
  }

  /** An option's name stays outside the quotes, where the log looks for a password to mask. */
  static String word(String text) {
    if (text.matches("[\\w./:=,@+-]+")) {
      return text;
    }
    String value = text.replaceFirst("^([\\w-]+=|-p)", "");
    String name = text.substring(0, text.length() - value.length());
    return name + '"' + value.replaceAll("[\"$`\\\\]", "\\\\$0") + '"';
  }

  /** Quotes all but the wildcards. */
  private static String pattern(String glob) {
    StringBuilder pattern = new StringBuilder();
    for (String part : glob.splitWithDelimiters(WILDCARD, -1)) {
      boolean wild = part.matches(WILDCARD);
      pattern.append(wild ? part.replace("[^", "[!") : part.isEmpty() ? "" : word(part));
    }
    return pattern.toString();
  }

  private String loops(String function) {
    return loop(function + " P", asTheyAre) + loop(function + " H", behindLinks);
  }

  private static String loop(String call, List<String> paths) {
    return paths.isEmpty()
        ? ""
        : "for p in " + String.join(" ", paths) + "; do " + call + " \"$p\"; done; ";
  }

  private static String place(String id) {
    return "d=${XDG_STATE_HOME:-$HOME/.local/state}/gatemux/backups/" + id + "; ";
  }
}
