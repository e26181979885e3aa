package dev.gatemux.tui.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.panes.session.Option;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual, and what a client knows before it connects, to the tables. */
class ReferenceTest {
  private static final String MARK = "<!-- The rest is written by ReferenceTest. -->\n";

  private final Table table = Table.ALL;

  @Test
  void theManualListsEveryKeyVerbAndOption() throws IOException {
    Path page = Path.of("../docs/keys-and-verbs.md");
    String written = Files.readString(page);
    String current = written.substring(0, written.indexOf(MARK)) + MARK + reference();
    if (System.getenv("GATEMUX_REGENERATE") != null) {
      Files.writeString(page, current);
    }
    assertThat(Files.readString(page))
        .as("run this test with GATEMUX_REGENERATE=1 to bring the page up to date")
        .isEqualTo(current);
  }

  @Test
  void aClientKnowsEachVerbByEveryNameThatTheTableDoes() {
    for (Verb verb : table.verbs()) {
      Needs expected = Needs.of(List.of(verb.name(), "-"));
      Stream.concat(
              Stream.of(verb.alias()).filter(alias -> !alias.isEmpty()),
              Stream.iterate(1, n -> n <= verb.name().length(), n -> n + 1)
                  .map(n -> verb.name().substring(0, n))
                  .filter(start -> isOnly(verb, start)))
          .forEach(name -> assertThat(Needs.of(List.of(name, "-"))).as(name).isEqualTo(expected));
    }
  }

  private boolean isOnly(Verb verb, String start) {
    return table.verbs().stream()
        .allMatch(
            other ->
                other.equals(verb)
                    || !(other.name().startsWith(start) || other.alias().equals(start)));
  }

  private String reference() {
    var page =
        new StringBuilder("\n## Keys\n\nAfter the prefix, `C-b`. The prefix again sends it.\n\n");
    page.append(row("Key", "Does", "Command")).append("|---|---|---|\n");
    for (Binding each : new KeyTables().table(KeyTables.PREFIX).values()) {
      String does = each.description() + (each.repeats() ? " (repeats)" : "");
      page.append(row(code(each.key().toString()), does, code(each.text())));
    }
    page.append("\n## Verbs\n\n").append(row("Verb", "Alias", "Arguments", "Does"));
    page.append("|---|---|---|---|\n");
    for (Verb each : table.verbs()) {
      page.append(row(code(each.name()), code(each.alias()), code(each.usage()), each.summary()));
    }
    page.append("\n## Options\n\nA name that starts with `@` is your own, and holds any text.\n\n");
    page.append(row("Option", "For a", "Default", "Means")).append("|---|---|---|---|\n");
    for (Option each : Option.values()) {
      String scope = each.scope().name().toLowerCase(Locale.ROOT);
      String choices =
          each.type() == Option.Type.CHOICE ? " (" + String.join(", ", each.choices()) + ")" : "";
      page.append(row(code(each.label()), scope, code(each.initial()), each.help() + choices));
    }
    return page.toString();
  }

  private static String code(String text) {
    return text.isEmpty() ? "" : text.contains("`") ? "`` " + text + " ``" : "`" + text + "`";
  }

  private static String row(String... cells) {
    return Stream.of(cells)
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
