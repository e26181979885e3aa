package dev.gatemux.ssh;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Counts what a preview finds, in bounded memory and time. */
final class Tally {
  static final int MAX_ENTRIES = 200_000;

  private static final int MAX_PATHS = 1000;
  private static final int MAX_NOTES = 20;

  private final List<String> paths = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private long files;
  private long bytes;
  private int looked;

  void addFile(String path, long size) {
    files++;
    bytes += size;
    addFolder(path);
  }

  void addFolder(String path) {
    if (paths.size() < MAX_PATHS) {
      paths.add(path);
    }
  }

  void note(String note) {
    notes.add(notes.size() < MAX_NOTES ? note : "More could not be read");
  }

  /** Counts one entry of a listing, and says whether there is room for it. */
  boolean look() {
    if (looked == MAX_ENTRIES) {
      notes.add("Stopped after " + MAX_ENTRIES + " entries; there are more");
      return false;
    }
    looked++;
    return true;
  }

  boolean isFull() {
    return looked == MAX_ENTRIES;
  }

  RemotePreview.Report report() {
    return new RemotePreview.Report(files, bytes, List.copyOf(paths), List.copyOf(notes));
  }
}
