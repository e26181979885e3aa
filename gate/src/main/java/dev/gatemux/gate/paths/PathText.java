package dev.gatemux.gate.paths;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Glob;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Arithmetic on paths as text, which may hold wildcards and parts that cannot be seen. */
public final class PathText {
  /** A home whose path cannot be seen. */
  public static final String HOME = "~";

  private PathText() {}

  /** Joins a relative path to its folder, and removes {@code .}, {@code ..} and extra slashes. */
  public static String resolve(@Nullable String folder, String path) {
    boolean anchored = isAnchored(path) || startsUnseen(path);
    String whole = anchored || folder == null ? path : folder + "/" + path;
    boolean absolute = whole.startsWith("/");
    List<String> kept = new ArrayList<>();
    for (String name : whole.split("/", -1)) {
      if (!name.equals("..")) {
        if (!name.isEmpty() && !name.equals(".")) {
          kept.add(name);
        }
      } else if (!absolute && kept.equals(List.of(HOME))) {
        absolute = true;
        kept.set(0, "home");
      } else if (!kept.isEmpty() && !kept.getLast().equals("..") && !startsUnseen(kept.getLast())) {
        kept.removeLast();
      } else if (!absolute || !kept.isEmpty()) {
        kept.add(name);
      }
    }
    String joined = String.join("/", kept);
    return absolute ? "/" + joined : joined.isEmpty() ? "." : joined;
  }

  public static boolean isAnchored(String path) {
    return path.startsWith("/") || startsAtHome(path);
  }

  public static boolean startsAtHome(String path) {
    return path.equals(HOME) || path.startsWith(HOME + "/");
  }

  public static boolean startsUnseen(String path) {
    return path.startsWith(Arg.UNSEEN) || path.startsWith("${");
  }

  public static boolean hasUnseen(String path) {
    return path.contains(Arg.UNSEEN) || path.contains("${");
  }

  public static String name(String path) {
    int end = path.length();
    while (end > 1 && path.charAt(end - 1) == '/') {
      end--;
    }
    return path.substring(path.lastIndexOf('/', end - 1) + 1, end);
  }

  public static String parent(String path) {
    int slash = path.lastIndexOf('/');
    return slash < 0 ? "." : slash == 0 ? "/" : path.substring(0, slash);
  }

  /** Whether the shell would expand the pattern to this path: no wildcard crosses a slash. */
  public static boolean expandsTo(String pattern, String path) {
    String[] patterns = pattern.split("/", -1);
    String[] names = path.split("/", -1);
    for (int i = 0; i < names.length && names.length == patterns.length; i++) {
      boolean hidden = names[i].startsWith(".") && !patterns[i].startsWith(".");
      if (hidden || !Glob.matches(patterns[i], names[i])) {
        return false;
      }
    }
    return names.length == patterns.length;
  }

  /** The folder whose whole content a pattern such as {@code /etc/*} names, or null. */
  public static @Nullable String emptied(String pattern) {
    String folder = pattern;
    while (isEverything(name(folder))) {
      folder = parent(folder);
    }
    return folder.equals(pattern) ? null : folder;
  }

  private static boolean isEverything(String name) {
    return switch (name) {
      case "*", "**", "?*", "*(D)", "*(N)", "*(DN)", "*(.)" -> true;
      default -> name.startsWith("!(") && name.endsWith(")");
    };
  }
}
