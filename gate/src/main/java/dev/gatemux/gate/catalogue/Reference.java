package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.risk.AskKind;
import dev.gatemux.gate.risk.NeverGroup;
import java.util.List;
import java.util.stream.Collectors;

/** The catalogue in words: for {@code gatemux rules}, and as the manual's rule reference. */
public final class Reference {
  private Reference() {}

  /** The tier, with the built-in lists that the rule is on. */
  public static String standing(Rule rule) {
    NeverGroup never = rule.never();
    AskKind ask = rule.ask();
    return rule.tier().word()
        + (never == null ? "" : ", Never allowed (" + never.word() + ")")
        + (ask == null ? "" : ", Always ask (" + ask.word() + ")");
  }

  public static List<String> toolNames(Family family) {
    return family.tools().stream().flatMap(tool -> tool.names().stream()).distinct().toList();
  }

  /** The whole of docs/rules.md. */
  public static String markdown(List<Family> families) {
    StringBuilder page =
        new StringBuilder(
            """
            # Rules

            Every finding comes from one of these rules. `gatemux rules NAME` explains a rule, a family
            or a tool. A command handed to ssh is rated one tier higher than shown here.

            This page is generated from the catalogue; see [Writing rules](writing-rules.md).
            """);
    for (Family family : families) {
      page.append("\n## ").append(family.title()).append('\n');
      if (!family.tools().isEmpty()) {
        page.append("\nKnows ")
            .append(
                toolNames(family).stream().map(Reference::code).collect(Collectors.joining(" ")))
            .append('\n');
      }
      if (!family.rules().isEmpty()) {
        page.append("\n| Rule | Tier | Why | Example |\n|---|---|---|---|\n");
        family.rules().values().forEach(rule -> page.append(row(rule)));
      }
    }
    return page.toString();
  }

  private static String row(Rule rule) {
    String why =
        (rule.reason() + ". " + rule.explanation()).replace("<", "\\<").replace("*", "\\*");
    String example = rule.examples().getFirst().strip().replace("\n", " ⏎ ");
    return List.of(code(rule.id()), standing(rule), why, code(example)).stream()
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String code(String text) {
    return text.contains("`") ? "`` " + text + " ``" : "`" + text + "`";
  }
}
