package dev.gatemux.gate.preview;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A {@link Radius} being written, which is passed on now and then. Its memory is bounded. */
final class Sheet {
  private static final long PAUSE_NANOS = 100_000_000;
  private static final int ITEMS_PER_LOOK = 256;
  private static final int MAX_NOTES = 50;

  /** A full list still takes this many of the files that git could not bring back. */
  private static final int MORE_UNTRACKED = 1000;

  private final Consumer<Radius> progress;
  private final List<Supplier<String>> summary = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final List<Radius.Item> items = new ArrayList<>();
  private final List<FileItem> files = new ArrayList<>();
  private long counted;
  private long unsaid;
  private long passedAt = System.nanoTime();

  Sheet(Consumer<Radius> progress) {
    this.progress = progress;
  }

  /** A sentence that is asked for afresh each time, and left out while it is empty. */
  void say(Supplier<String> sentence) {
    summary.add(sentence);
  }

  void note(String note) {
    if (notes.size() < MAX_NOTES) {
      notes.add(note);
    } else {
      unsaid++;
    }
  }

  void list(Radius.Item item) {
    int listed = items.size() + files.size();
    if (item instanceof FileItem file) {
      boolean rare = file.untracked() && file.repository() != null;
      if (listed < Radius.MAX_ITEMS + (rare ? MORE_UNTRACKED : 0)) {
        files.add(file);
      }
    } else if (listed < Radius.MAX_ITEMS) {
      items.add(item);
    }
    if (++counted % ITEMS_PER_LOOK == 0 && System.nanoTime() - passedAt > PAUSE_NANOS) {
      pass(false);
    }
  }

  void pass(boolean done) {
    List<String> said = summary.stream().map(Supplier::get).filter(s -> !s.isEmpty()).toList();
    List<String> noted = new ArrayList<>(notes);
    if (unsaid > 0) {
      noted.add("And " + Amounts.number(unsaid) + " more that could not be counted");
    }
    if (done) {
      files.sort(FileItem.ORDER);
    }
    List<Radius.Item> all = new ArrayList<>(items);
    all.addAll(files);
    progress.accept(new Radius(said, noted, all, counted - all.size(), done));
    passedAt = System.nanoTime();
  }
}
