package dev.gatemux.agents.runbook;

import dev.gatemux.agents.runbook.Block.Stress;
import dev.gatemux.agents.runbook.Block.Words;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;

/** The words of one paragraph or heading, line by line. */
final class Inlines {
  private final List<List<Words>> lines = new ArrayList<>();

  private Inlines() {
    lines.add(new ArrayList<>());
  }

  static List<List<Words>> of(Node block) {
    Inlines inlines = new Inlines();
    inlines.children(block, Stress.PLAIN);
    return inlines.lines;
  }

  private void children(Node parent, Stress stress) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      switch (node) {
        case Text text -> add(text.getLiteral(), stress);
        case Code code -> add(code.getLiteral(), Stress.CODE);
        case Emphasis _, StrongEmphasis _ -> children(node, Stress.STRONG);
        case Link link -> link(link, stress);
        // In a runbook's prose, <host> is more often a placeholder than a tag.
        case HtmlInline html when !html.getLiteral().startsWith("<!--") ->
            add(html.getLiteral(), stress);
        case SoftLineBreak end when !startsTableRow(end.getNext()) -> add(" ", stress);
        case SoftLineBreak _, HardLineBreak _ -> lines.add(new ArrayList<>());
        default -> children(node, stress);
      }
    }
  }

  private void link(Link link, Stress stress) {
    children(link, stress);
    String address = link.getDestination();
    boolean spelledOut =
        link.getFirstChild() instanceof Text text && text.getLiteral().equals(address);
    if (!spelledOut && !address.startsWith("#")) {
      add(" (" + address + ")", Stress.ADDRESS);
    }
  }

  private static boolean startsTableRow(Node node) {
    return node instanceof Text text && text.getLiteral().startsWith("|");
  }

  private void add(String text, Stress stress) {
    lines.getLast().add(new Words(text, stress));
  }
}
