package dev.gatemux.agents.hook;

import dev.gatemux.gate.policy.ToolUse;
import dev.gatemux.gate.policy.ToolUse.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the text of an {@code apply_patch} call into a step for each file.
 *
 * <p>Agents take a header with spaces around it, so any line that could be one counts as one. At
 * worst a file is judged that the patch only mentions.
 */
final class Patch {
  private static final int MOST_FILES = 1_000;
  private static final String BEGIN = "*** Begin Patch";
  private static final String ADD = "*** Add File:";
  private static final String UPDATE = "*** Update File:";
  private static final String DELETE = "*** Delete File:";
  private static final String MOVE = "*** Move to:";

  private final String tool;
  private final List<Step> steps = new ArrayList<>();
  private final List<Rewrite.Piece> pieces = new ArrayList<>();
  private final StringBuilder old = new StringBuilder();
  private final StringBuilder fresh = new StringBuilder();
  private @Nullable String path;
  private @Nullable String destination;
  private boolean adding;

  private Patch(String tool) {
    this.tool = tool;
  }

  static boolean isPatch(String text) {
    return text.stripLeading().startsWith(BEGIN);
  }

  static List<Step> steps(String tool, String text) {
    Patch patch = new Patch(tool);
    for (String line : text.split("\n", -1)) {
      patch.take(line);
    }
    patch.endFile();
    if (patch.steps.isEmpty() || patch.steps.size() > MOST_FILES) {
      throw new IllegalArgumentException("a patch has to name from 1 to " + MOST_FILES + " files");
    }
    return patch.steps;
  }

  private void take(String line) {
    String header = line.strip();
    if (header.startsWith(ADD) || header.startsWith(UPDATE)) {
      endFile();
      adding = header.startsWith(ADD);
      path = named(header);
    } else if (header.startsWith(DELETE)) {
      endFile();
      steps.add(new Step.Use(ToolUse.of(tool, Kind.DELETE, named(header)), null));
    } else if (header.startsWith(MOVE)) {
      destination = named(header);
    } else if (line.startsWith("@@") || line.startsWith("***")) {
      endPiece();
    } else if (line.startsWith("+")) {
      fresh.append(line, 1, line.length()).append('\n');
    } else if (line.startsWith("-")) {
      old.append(line, 1, line.length()).append('\n');
    } else if (line.startsWith(" ")) {
      old.append(line, 1, line.length()).append('\n');
      fresh.append(line, 1, line.length()).append('\n');
    }
  }

  private static String named(String header) {
    String name = header.substring(header.indexOf(':') + 1).strip();
    if (name.isEmpty()) {
      throw new IllegalArgumentException("the patch has no file after " + header);
    }
    return name;
  }

  private void endPiece() {
    if (!old.isEmpty() || !fresh.isEmpty()) {
      pieces.add(new Rewrite.Piece(old.toString(), fresh.toString(), false));
    }
    old.setLength(0);
    fresh.setLength(0);
  }

  private void endFile() {
    endPiece();
    if (path != null && adding) {
      StringBuilder content = new StringBuilder();
      for (Rewrite.Piece piece : pieces) {
        content.append(piece.fresh());
      }
      var whole = new Rewrite.Whole(content.toString());
      steps.add(new Step.Use(ToolUse.of(tool, Kind.WRITE, path), whole));
    } else if (path != null && (destination == null || !pieces.isEmpty())) {
      var edits = new Rewrite.Pieces(List.copyOf(pieces));
      steps.add(new Step.Use(ToolUse.of(tool, Kind.EDIT, path), edits));
    }
    if (path != null && destination != null) {
      steps.add(new Step.Use(ToolUse.move(tool, path, destination), null));
    }
    pieces.clear();
    path = null;
    destination = null;
  }
}
