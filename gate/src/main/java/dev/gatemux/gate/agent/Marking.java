package dev.gatemux.gate.agent;

import dev.gatemux.gate.agent.Marks.Mark;
import dev.gatemux.gate.agent.Privacy.Level;
import dev.gatemux.gate.agent.Privacy.Rating;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Makes the {@link Marks} of the private files that a step is about to rename or link. */
final class Marking {
  private final Footprint step;
  private final Disk disk;
  private final Privacy privacy;
  private final Set<Mark> marks = new LinkedHashSet<>();

  Marking(Footprint step, Privacy privacy) {
    this.step = step;
    this.disk = step.disk;
    this.privacy = privacy;
  }

  void keepIn(Path state) {
    step.renames.forEach(this::rename);
    // A file that is known only by its place and size would be lost by a write.
    for (Footprint.Change change : step.changes) {
      if (change.followsLink() && privacy.byName(change.path()).level() == Level.OPEN) {
        mark(change.path(), "");
      }
    }
    marks.removeIf(privacy.marks()::has);
    try {
      if (!marks.isEmpty()) {
        Marks.add(state, marks);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("the list of renamed files cannot be written: " + e, e);
    }
  }

  private void rename(Footprint.Rename rename) {
    List<String> sources = new ArrayList<>(List.of(rename.from()));
    if (Disk.isPattern(rename.from())) {
      sources.addAll(disk.expand(rename.from(), true, _ -> true));
    }
    for (String source : sources) {
      mark(source, rename.to());
      disk.walk(
          source,
          entry -> {
            String to =
                rename.to()
                    + entry.path().substring(Math.min(source.length(), entry.path().length()));
            // What is private by its own name stays so wherever its folder goes.
            if (privacy.byName(to).level() != privacy.byName(entry.path()).level()) {
              mark(entry.path(), to);
            }
            return entry.attributes().isDirectory();
          });
    }
  }

  private void mark(String from, String to) {
    BasicFileAttributes file = disk.at(from);
    if (file == null || !file.isRegularFile()) {
      return;
    }
    Rating rating = privacy.rateWithTwins(from);
    if (rating.level() != Level.OPEN) {
      marks.add(new Mark(Marks.byInode(file), rating.name()));
      if (disk.sees(to)) {
        marks.add(new Mark(Marks.byPlace(disk.real(to), file), rating.name()));
      }
    }
  }
}
