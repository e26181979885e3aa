package dev.gatemux.agents.runbook;

import dev.gatemux.agents.runbook.Block.Stress;
import dev.gatemux.agents.runbook.Block.Words;
import dev.gatemux.gate.shell.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Flattens one CommonMark document into blocks and steps. */
final class Markdown {
  private static final int MAX_DEPTH = 32;

  private static final Set<String> SCRIPTS =
      Set.of("sh", "bash", "zsh", "shell", "ksh", "dash", "ash", "shell-script", "shellscript");

  private static final Set<String> TRANSCRIPTS =
      Set.of("console", "terminal", "shell-session", "shellsession", "sh-session", "bash-session");

  /** The label in {@code bash title="x"}, {@code {.bash}}, {@code sh:a.sh} and their like. */
  private static final Pattern LABEL =
      Pattern.compile(
          "(?:\\{(?:code-block|code-cell|code)}|\\{\\h*#\\S+)?[\\h{.]*(?:language-)?([\\w+#-]*)");

  private static final Pattern FRONT_MATTER =
      Pattern.compile(
          "(?s)(---|\\+\\+\\+)\\h*\\R[\\w\"-]+\\h*[:=].*?\\R(?:\\1|\\.\\.\\.)\\h*(?=\\R|\\z)");

  private static final Pattern HOLDS_CODE = Pattern.compile("```|~~~|(?i:<pre[\\s>])");
  private static final Pattern MARKUP =
      Pattern.compile("(?s)<!--.*?(?:-->|\\z)|</?[a-zA-Z][^<>]*+>");

  private final String name;
  private final List<Block> blocks = new ArrayList<>();
  private final List<Step> steps = new ArrayList<>();
  private String heading = "";

  /** The margin of the next paragraph's first row, while a bullet waits to be shown. */
  private String bullet = "";

  private boolean joined;

  Markdown(String name) {
    this.name = name;
  }

  Runbook read(String file) {
    String text = withoutFrontMatter(file.startsWith("\uFEFF") ? file.substring(1) : file);
    Parser parser = Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
    children(parser.parse(text), "", 0);
    return new Runbook(name, List.copyOf(blocks), List.copyOf(steps));
  }

  /** Its lines stay, empty, so that the others keep their numbers. */
  private static String withoutFrontMatter(String text) {
    Matcher front = FRONT_MATTER.matcher(text);
    return front.lookingAt() && !HOLDS_CODE.matcher(front.group()).find()
        ? "\n".repeat((int) front.group().lines().count() - 1) + text.substring(front.end())
        : text;
  }

  private void children(Node parent, String margin, int depth) {
    if (depth > MAX_DEPTH) {
      throw unfit(parent, "lists and quotes nest deeper than the limit of " + MAX_DEPTH);
    }
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      switch (node) {
        case Heading title -> {
          heading =
              Inlines.of(title).stream()
                  .map(line -> line.stream().map(Words::text).collect(Collectors.joining()))
                  .collect(Collectors.joining(" "));
          add(new Block.Heading(title.getLevel(), heading));
        }
        case Paragraph paragraph -> prose(Inlines.of(paragraph), margin);
        case ThematicBreak _ -> add(new Block.Rule());
        case BlockQuote quote -> children(quote, margin + "│ ", depth + 1);
        case ListBlock list -> items(list, margin, depth + 1);
        case FencedCodeBlock fence -> fence(fence);
        case IndentedCodeBlock code -> leaveOut(code, "an indented block", code.getLiteral());
        case HtmlBlock html -> html(html, margin);
        default -> {}
      }
    }
  }

  private void items(ListBlock list, String margin, int depth) {
    int number = list instanceof OrderedList ordered ? ordered.getMarkerStartNumber() : 0;
    for (Node item = list.getFirstChild(); item != null; item = item.getNext()) {
      String mark = list instanceof OrderedList ? number++ + ". " : "• ";
      joined =
          (item.getPrevious() != null || margin.endsWith("  "))
              && !blocks.isEmpty()
              && blocks.getLast() instanceof Block.Prose;
      bullet = margin + mark;
      children(item, margin + " ".repeat(mark.length()), depth);
    }
    bullet = "";
    joined = false;
  }

  private void prose(List<List<Words>> lines, String margin) {
    if (lines.stream().flatMap(List::stream).anyMatch(words -> !words.text().isBlank())) {
      add(new Block.Prose(bullet + margin.substring(bullet.length()), margin, lines, joined));
    }
  }

  private void html(HtmlBlock html, String margin) {
    String source = html.getLiteral();
    if (HOLDS_CODE.matcher(source).find()) {
      boolean comment = source.stripLeading().startsWith("<!--");
      leaveOut(html, comment ? "code in an HTML comment" : "code in HTML", source);
    } else {
      String text = String.join(" ", MARKUP.matcher(source).replaceAll("").strip().split("\\s+"));
      prose(List.of(List.of(new Words(text, Stress.PLAIN))), margin);
    }
  }

  private void fence(FencedCodeBlock block) {
    Matcher info = LABEL.matcher(block.getInfo());
    String label = info.lookingAt() ? info.group(1).toLowerCase(Locale.ROOT) : "";
    List<String> lines = block.getLiteral().lines().toList();
    boolean unlabelled = label.isEmpty() || label.equals("text");
    boolean transcript =
        TRANSCRIPTS.contains(label) || (unlabelled && Fence.startsWithPrompt(lines));
    if (!transcript && !SCRIPTS.contains(label)) {
      String what = label.isEmpty() ? "a block with no label" : "a block marked " + label;
      leaveOut(block, what, block.getLiteral());
      return;
    }
    if (lines.size() > Step.MAX_LINES || block.getLiteral().length() > Step.MAX_LENGTH) {
      throw unfit(
          block,
          "the block is past a step's limit of %d lines and %d characters"
              .formatted(Step.MAX_LINES, Step.MAX_LENGTH));
    }
    Dialect dialect = label.equals("zsh") ? Dialect.ZSH : Dialect.BASH;
    Fence fence = Fence.written(lines, line(block), dialect, transcript);
    List<String> notes = new ArrayList<>(fence.notes());
    if (block.getClosingFenceLength() == null) {
      notes.add("its fence is never closed");
    }
    Step step = new Step(line(block), heading, dialect, fence.parts(), List.copyOf(notes), false);
    if (step.commands().isEmpty()) {
      leaveOut(block, "a block with no commands", block.getLiteral());
    } else if (steps.size() == Runbook.MAX_STEPS) {
      throw unfit(block, "more steps than the limit of " + Runbook.MAX_STEPS);
    } else {
      add(new Block.StepHere(steps.size()));
      steps.add(step);
    }
  }

  private void leaveOut(Node node, String what, String code) {
    add(new Block.LeftOut(line(node), what, code.lines().toList()));
  }

  private void add(Block block) {
    blocks.add(block);
    bullet = "";
    joined = false;
  }

  private Runbook.Unfit unfit(Node node, String why) {
    return new Runbook.Unfit(name + ":" + line(node), why);
  }

  private static int line(Node node) {
    return node.getSourceSpans().getFirst().getLineIndex() + 1;
  }
}
