package dev.gatemux.agents.runbook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gatemux.gate.config.Reasons;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A Markdown file, read once: what is shown and what runs both come from here.
 *
 * @param name the file, as the person wrote it
 */
public record Runbook(String name, List<Block> blocks, List<Step> steps) {
  static final int MAX_BYTES = 1 << 20;
  static final int MAX_STEPS = 500;

  private static final int MAX_NAMED = 5;

  /** A file that cannot serve as a runbook. The message names the file and the cause. */
  public static final class Unfit extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    Unfit(String where, String why) {
      super(where + ": " + why);
    }
  }

  /** Reads a file, or throws {@link Unfit}. */
  public static Runbook read(Path file, String name) {
    if (Files.isDirectory(file)) {
      throw new Unfit(name, "is a folder; a runbook is one Markdown file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new Unfit(name, "is larger than a runbook's limit of " + (MAX_BYTES >> 20) + " MB");
      }
      return parse(new String(bytes, UTF_8), name);
    } catch (IOException e) {
      throw new Unfit(name, Reasons.of(e));
    }
  }

  /** As {@link #read}, for a file's text. */
  public static Runbook parse(String text, String name) {
    if (text.indexOf('\0') >= 0) {
      throw new Unfit(name, "is a binary file, or not UTF-8; a runbook is Markdown text in UTF-8");
    }
    Runbook runbook = new Markdown(name).read(text);
    if (runbook.steps().isEmpty()) {
      throw new Unfit(name, runbook.whyNoSteps());
    }
    return runbook;
  }

  public List<Block.LeftOut> leftOut() {
    return blocks.stream()
        .filter(Block.LeftOut.class::isInstance)
        .map(Block.LeftOut.class::cast)
        .toList();
  }

  private String whyNoSteps() {
    String why = "no steps: a step is a fenced block marked sh, bash, zsh, shell or console";
    List<Block.LeftOut> others = leftOut();
    return others.isEmpty()
        ? why
        : others.stream()
            .limit(MAX_NAMED)
            .map(block -> block.what() + " at line " + block.line())
            .collect(
                Collectors.joining(
                    ", ", why + ". Left out: ", others.size() > MAX_NAMED ? " and more" : ""));
  }
}
