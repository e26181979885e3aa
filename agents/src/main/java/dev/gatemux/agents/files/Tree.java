package dev.gatemux.agents.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.PatternSyntaxException;

/** What lies below a folder, in order of name. No link is followed. */
public final class Tree {
  private static final int MOST_ENTRIES = 200_000;
  private static final Set<String> NOT_ENTERED = Set.of(".git", ".hg", ".svn", "node_modules");

  record Entry(Path path, BasicFileAttributes attributes) {}

  private final Path root;
  private final PathMatcher wanted;
  private final List<Entry> entries = new ArrayList<>();
  private int seen;
  private int unreadable;

  private Tree(Path root, PathMatcher wanted) {
    this.root = root;
    this.wanted = wanted;
  }

  /** The entries that {@code wanted} matches by their path from the folder. */
  public static Tree below(Spot folder, int depth, PathMatcher wanted) throws IOException {
    if (!folder.attributes().isDirectory()) {
      throw folder.problem("is a " + folder.kind() + ", not a folder");
    }
    Tree tree = new Tree(folder.path(), wanted);
    tree.enter(folder.path(), depth);
    return tree;
  }

  /** A glob with no slash is for names at any depth, and {@code **} may stand for no folder. */
  public static PathMatcher glob(String glob) throws IOException {
    String whole = glob.contains("/") ? "/" + glob.replaceFirst("^\\./", "") : "**/" + glob;
    try {
      PathMatcher matcher =
          FileSystems.getDefault().getPathMatcher("glob:" + whole.replace("/**/", "/{**/,}"));
      return path -> matcher.matches(Path.of("/").resolve(path));
    } catch (PatternSyntaxException e) {
      throw new IOException("the glob is malformed: " + e.getDescription(), e);
    }
  }

  private void enter(Path folder, int depth) throws IOException {
    List<Path> names = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      for (var each = stream.iterator(); each.hasNext() && ++seen <= MOST_ENTRIES; ) {
        names.add(each.next());
      }
    } catch (DirectoryIteratorException e) {
      throw requireNonNull(e.getCause());
    }
    names.sort(null);
    for (Path path : names) {
      try {
        var attributes = Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS);
        if (wanted.matches(root.relativize(path))) {
          entries.add(new Entry(path, attributes));
        }
        if (attributes.isDirectory()
            && depth > 1
            && !NOT_ENTERED.contains(String.valueOf(path.getFileName()))) {
          enter(path, depth - 1);
        }
      } catch (IOException e) {
        unreadable++;
      }
    }
  }

  List<Entry> entries() {
    return entries;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (seen > MOST_ENTRIES) {
      notes.add(
          "Only " + Amounts.number(MOST_ENTRIES) + " entries were seen; name a smaller folder.");
    }
    if (unreadable > 0) {
      notes.add("Could not look into " + Amounts.count(unreadable, "place") + ".");
    }
    return notes;
  }
}
