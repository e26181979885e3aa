package dev.gatemux.gate.preview;

import java.nio.file.Path;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder in a preview's list.
 *
 * @param repository the one that it lies in, if git was asked
 */
record FileItem(
    Action harm,
    Path path,
    @Nullable Path shownFrom,
    long size,
    @Nullable Tracked repository,
    boolean untracked)
    implements Radius.Item {
  static final long FOLDER = -1;
  static final Comparator<FileItem> ORDER =
      Comparator.comparing(FileItem::harm).thenComparing(FileItem::path);

  @Override
  public String action() {
    return harm.word;
  }

  @Override
  public String name() {
    return Names.shown(path, shownFrom) + (size == FOLDER ? "/" : "");
  }

  @Override
  public String detail() {
    return size == FOLDER ? "" : Amounts.size(size);
  }

  @Override
  public String warning() {
    if (repository == null) {
      return "";
    }
    return untracked ? "not in git" : repository.isChanged(path) ? "uncommitted" : "";
  }
}
