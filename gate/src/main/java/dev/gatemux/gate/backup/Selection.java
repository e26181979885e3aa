package dev.gatemux.gate.backup;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What one backup is to hold. */
public final class Selection {
  /** Fills a selection. It may read files and ask git. */
  public interface Source {
    void addTo(Selection selection) throws IOException;
  }

  /** How much of a path is kept. */
  enum Keep {
    CONTENT,
    /** The content, or else the fact that there is none. */
    CONTENT_OR_ABSENCE,
    MODE
  }

  record Root(Path path, boolean tree, Keep keep) {}

  final Set<Root> roots = new LinkedHashSet<>();
  final List<GitState> repositories = new ArrayList<>();
  final Map<String, String> environment;

  Selection(Map<String, String> environment) {
    this.environment = environment;
  }

  /** An absolute path, with all below it. */
  public void add(Path path) {
    add(path, true, Keep.CONTENT);
  }

  /** The uncommitted and untracked work in the repository around a folder. */
  public void addGitWork(Path folder) throws IOException {
    GitWork.addAll(folder, this);
  }

  void add(Path path, boolean tree, Keep keep) {
    roots.add(new Root(path, tree, keep));
  }
}
