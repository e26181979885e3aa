package dev.gatemux.dist.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.gatemux.gate.catalogue.Catalogue;
import dev.gatemux.gate.catalogue.Family;
import dev.gatemux.gate.catalogue.Reference;
import dev.gatemux.gate.catalogue.Rule;
import dev.gatemux.gate.catalogue.Template;
import dev.gatemux.gate.catalogue.Tool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatemux rules}. */
@Command(
    name = "gatemux rules",
    description = "Lists the rules by which commands are judged, or explains some of them.",
    footer = {"", "Examples:", "  gatemux rules paths.delete-root", "  gatemux rules rsync"})
final class RulesCommand implements Callable<Integer> {
  private final Console console;
  private final Catalogue catalogue = Catalogue.builtIn();

  @Option(names = "--json", description = "print one JSON object for each rule")
  private boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "print this")
  boolean help;

  @Parameters(
      paramLabel = "NAME",
      description = "a rule, a family, a tool, or else a word to look for")
  private List<String> names = new ArrayList<>();

  RulesCommand(Console console) {
    this.console = console;
  }

  @Override
  public Integer call() throws IOException {
    List<String> wanted =
        names.stream().dropWhile(List.of("list", "show", "explain")::contains).toList();
    List<Rule> rules =
        wanted.isEmpty()
            ? all().toList()
            : wanted.stream().flatMap(this::named).distinct().toList();
    if (json) {
      try (JsonGenerator out = console.json()) {
        for (Rule rule : rules) {
          write(rule, out);
        }
      }
    } else if (wanted.isEmpty()) {
      catalogue.families().forEach(this::list);
      console.line("gatemux rules NAME explains a rule, a family or a tool.");
    } else {
      rules.forEach(this::explain);
    }
    return 0;
  }

  private Stream<Rule> all() {
    return catalogue.families().stream().flatMap(family -> family.rules().values().stream());
  }

  private Stream<Rule> named(String name) {
    List<String> triggered =
        catalogue.tools(name).stream()
            .flatMap(tool -> tool.triggers().stream())
            .map(Tool.Trigger::rule)
            .toList();
    List<Rule> found =
        all()
            .filter(
                rule ->
                    rule.id().equals(name)
                        || rule.id().startsWith(name + ".")
                        || triggered.contains(rule.id())
                        || rule.examples().stream().anyMatch(line -> line.startsWith(name + " ")))
            .toList();
    if (found.isEmpty()) {
      String word = name.toLowerCase(Locale.ROOT);
      found =
          all()
              .filter(rule -> (rule.id() + rule.reason()).toLowerCase(Locale.ROOT).contains(word))
              .toList();
    }
    if (found.isEmpty() && catalogue.tools(name).isEmpty()) {
      throw new IllegalArgumentException(
          "no rule, family or tool is named " + name + "; gatemux rules lists them");
    }
    if (found.isEmpty() && !json) {
      console.line(name + " is known, and has no rule of its own. Try: gatemux check --explain");
    }
    return found.stream();
  }

  private void list(Family family) {
    if (family.rules().isEmpty()) {
      return;
    }
    console.line(family.title());
    int width = family.rules().keySet().stream().mapToInt(String::length).max().orElseThrow();
    for (Rule rule : family.rules().values()) {
      console.line(
          ("  %-" + width + "s  %-12s  %s")
              .formatted(rule.id(), rule.tier().word(), rule.reason()));
    }
    console.line("");
  }

  private void explain(Rule rule) {
    console.line(rule.id() + ": " + Reference.standing(rule));
    console.line("  " + rule.reason() + ". " + rule.explanation());
    Template safer = rule.safer();
    if (safer != null) {
      console.line("  Safer:   " + safer.text());
    }
    rule.examples().forEach(line -> console.line("  Matches: " + line.strip()));
    rule.lookAlikes().forEach(line -> console.line("  Not:     " + line.strip()));
    console.line("");
  }

  private static void write(Rule rule, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeStringField("rule", rule.id());
    out.writeStringField("tier", rule.tier().word());
    out.writeStringField("reason", rule.reason());
    out.writeStringField("explanation", rule.explanation());
    out.writeStringField("never", rule.never() == null ? null : rule.never().word());
    out.writeStringField("ask", rule.ask() == null ? null : rule.ask().word());
    out.writeFieldName("examples");
    out.writeArray(rule.examples().toArray(String[]::new), 0, rule.examples().size());
    out.writeEndObject();
    out.writeRaw('\n');
  }
}
