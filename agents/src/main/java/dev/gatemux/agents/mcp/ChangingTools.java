package dev.gatemux.agents.mcp;

import dev.gatemux.agents.checkpoint.Diff;
import dev.gatemux.agents.checkpoint.Notes;
import dev.gatemux.agents.checkpoint.Recording;
import dev.gatemux.agents.files.Spot;
import dev.gatemux.agents.files.TextFile;
import dev.gatemux.agents.mcp.FileSteps.Place;
import dev.gatemux.agents.mcp.FileSteps.Step;
import dev.gatemux.agents.mcp.FileSteps.Work;
import dev.gatemux.gate.agent.Privacy;
import dev.gatemux.gate.config.Reasons;
import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.preview.Amounts;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.ArrayList;
import java.util.List;

/**
 * The file tools that change something, each after a checkpoint. What cannot be done is refused
 * before the gate sees it, so that nobody is asked in vain.
 */
record ChangingTools(FileSteps steps, Recording checkpoints) {
  Result write(Arguments given, Call call) throws IOException {
    String path = given.text("path");
    if (path.endsWith("/")) {
      throw new IOException(path + ": names a folder; folders are made with their first file");
    }
    return steps.take(
        call,
        () -> {
          Place place = steps.behind(path);
          boolean exists = place.spot().look() != null;
          TextFile old = exists ? TextFile.read(place.spot()) : TextFile.absent(place.spot());
          ToolUse use = ToolUse.of("write_file", ToolUse.Kind.WRITE, place.name());
          return writing(use, exists, old, old.holding(given.text("content")));
        });
  }

  Result edit(Arguments given, Call call) throws IOException {
    String path = given.text("path");
    try {
      return steps.take(
          call,
          () -> {
            Place place = steps.behind(path);
            TextFile old = TextFile.read(place.spot());
            TextFile fresh =
                old.replacing(
                    given.text("old_text"), given.text("new_text"), given.flag("replace_all"));
            return writing(
                ToolUse.of("edit_file", ToolUse.Kind.EDIT, place.name()), true, old, fresh);
          });
    } catch (FileSystemException unfit) {
      // That a text is not in a file tells something of the file, so it is as private as a read.
      Path file = steps.project().resolve(steps.behind(path).name());
      if (!Files.isRegularFile(file)
          || steps.privacy(List.of(file), call).getFirst() == Privacy.Level.OPEN) {
        throw unfit;
      }
      return steps.look(
          call,
          "read_file",
          ToolUse.Kind.READ,
          path,
          _ -> {
            throw unfit;
          });
    }
  }

  private Step writing(ToolUse use, boolean exists, TextFile old, TextFile fresh)
      throws IOException {
    Path file = old.spot().path();
    byte[] bytes = fresh.bytes();
    Diff diff = Diff.of(old.text(), fresh.text());
    List<String> notes = new ArrayList<>(Notes.ofWrite(file, diff));
    if (!steps.project().resolve(use.path()).equals(file)) {
      notes.add("Through a link, this writes " + file);
    }
    return new Step(
        use,
        List.of(exists, old),
        diff.text(),
        notes,
        () -> {
          try (var _ = keep(() -> checkpoints.beforeWrite(file))) {
            old.spot().write(bytes);
          }
          String lines = Amounts.count(diff.added(), "line");
          return Result.of(
              exists
                  ? "Changed "
                      + use.path()
                      + ": "
                      + lines
                      + " added, "
                      + diff.removed()
                      + " removed."
                  : "Created " + use.path() + " with " + lines + ".");
        });
  }

  Result delete(Arguments given, Call call) throws IOException {
    return steps.take(
        call,
        () -> {
          Place place = steps.at(given.text("path"));
          Spot spot = place.spot();
          PosixFileAttributes found = spot.attributes();
          if (found.isOther()) {
            throw spot.notAFile();
          }
          if (spot.holdsEntries()) {
            throw spot.problem("is a folder that is not empty; to delete all of it, run a command");
          }
          return new Step(
              ToolUse.of("delete_file", ToolUse.Kind.DELETE, place.name()),
              List.of(spot, found.fileKey(), found.size(), found.lastModifiedTime()),
              "",
              Notes.ofDelete(spot.path()),
              () -> {
                try (var _ = keep(() -> checkpoints.beforeDelete(spot.path()))) {
                  spot.delete();
                }
                return Result.of("Deleted " + place.name() + ".");
              });
        });
  }

  Result move(Arguments given, Call call) throws IOException {
    return steps.take(
        call,
        () -> {
          Place from = steps.at(given.text("source"));
          Place to = steps.at(given.text("destination"));
          Path source = from.spot().path();
          Path target = to.spot().path();
          Object identity = from.spot().attributes().fileKey();
          if (to.spot().look() != null) {
            throw to.spot()
                .problem("exists already; give the whole new path, or delete this first");
          }
          if (target.startsWith(source)) {
            throw from.spot().problem("cannot be moved into itself");
          }
          return new Step(
              ToolUse.move("move_file", from.name(), to.name()),
              List.of(source, target, identity),
              "",
              Notes.ofMove(source, target),
              () -> {
                try (var _ = keep(() -> checkpoints.beforeMove(source, target))) {
                  from.spot().moveTo(to.spot());
                }
                return Result.of("Moved " + from.name() + " to " + to.name() + ".");
              });
        });
  }

  private static Recording.Checkpoint keep(Work<Recording.Checkpoint> taking) throws IOException {
    try {
      return taking.run();
    } catch (IOException e) {
      throw new IOException(
          "nothing was changed, as no checkpoint could be taken: " + Reasons.of(e), e);
    }
  }
}
