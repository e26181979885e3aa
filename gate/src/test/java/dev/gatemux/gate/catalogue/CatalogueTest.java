package dev.gatemux.gate.catalogue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.gatemux.gate.options.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The catalogue's files load, and what is generated from them is current. */
class CatalogueTest {
  private static final Path FOLDER = Path.of("src/main/resources/dev/gatemux/gate/catalogue");
  private static final boolean REGENERATE = System.getenv("GATEMUX_REGENERATE") != null;
  private static final String STALE = "stale: run this test with GATEMUX_REGENERATE=1";

  private static List<Family> families() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files
          .filter(file -> file.toString().endsWith(".toml"))
          .sorted()
          .map(CatalogueTest::read)
          .toList();
    }
  }

  private static Family read(Path file) {
    try {
      return FamilyFile.read(
          file.getFileName().toString().replace(".toml", ""), Files.readString(file));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void indexListsEveryName() throws IOException {
    SortedSet<String> lines = new TreeSet<>();
    for (Family family : families()) {
      lines.add(Index.FAMILY + " " + family.name());
      for (Tool tool : family.tools()) {
        for (String written : tool.names()) {
          String name = written.contains("*") ? written : written.toLowerCase(Locale.ROOT);
          lines.add(name + " " + family.name());
          if (name.length() > 1 && Glob.isPattern(name)) {
            lines.add(Index.PATTERN + " " + name);
          }
        }
      }
    }
    Path index = FOLDER.resolve(Index.FILE);
    if (REGENERATE) {
      Files.write(index, lines);
    }
    assertThat(Files.readAllLines(index).equals(List.copyOf(lines))).as(STALE).isTrue();
  }

  @Test
  void findsEveryToolAndRuleWithoutBuildingTheRest() throws IOException {
    Catalogue byRule = new Catalogue();
    Catalogue byName = new Catalogue();
    for (Family family : families()) {
      for (Rule rule : family.rules().values()) {
        assertThat(byRule.rule(rule.id()).map(Rule::reason)).contains(rule.reason());
      }
      for (Tool tool : family.tools()) {
        for (String name : tool.names()) {
          String example = name.replace("[A-Z]", "Q").replace("[0-9]", "0").replace("*", "q");
          assertThat(byName.tools(example)).as(name).extracting(Tool::names).contains(tool.names());
        }
      }
    }
    assertThat(byName.tools("FAMILY")).isEmpty();
    assertThat(byName.tools("git git\ngit")).isEmpty();
    assertThat(byName.rule("git.no-such-rule")).isEmpty();
  }

  /** Ours is laxer, and reads keys without regard to case. */
  @Test
  void everyFileMeansTheSameToAnotherTomlReader() throws IOException {
    for (Family family : families()) {
      String text = Files.readString(FOLDER.resolve(family.name() + ".toml"));
      assertSame(new TomlMapper().readTree(text), Table.read(text));
    }
  }

  private static void assertSame(JsonNode expected, Table table) {
    for (Map.Entry<String, JsonNode> field : expected.properties()) {
      JsonNode value = field.getValue();
      List<JsonNode> items = value.isArray() ? value.valueStream().toList() : List.of(value);
      if (value.isObject()) {
        assertSame(value, table.table(field.getKey()));
      } else if (value.path(0).isObject()) {
        assertThat(table.tables(field.getKey()))
            .zipSatisfy(items, (ours, theirs) -> assertSame(theirs, ours));
      } else {
        assertThat(table.texts(field.getKey()))
            .as(field.getKey())
            .isEqualTo(items.stream().map(JsonNode::asText).toList());
      }
    }
    table.finish();
  }

  @Test
  void ruleReferenceIsCurrent() throws IOException {
    Path page = Path.of("../docs/rules.md");
    String current = Reference.markdown(families());
    if (REGENERATE) {
      Files.writeString(page, current);
    }
    assertThat(Files.readString(page).equals(current)).as(STALE).isTrue();
  }

  @Test
  void aFamilyLoadsOnlyWhenOneOfItsToolsIsNamed() {
    Catalogue catalogue = new Catalogue();
    assertThat(catalogue.tools("no-such-tool")).isEmpty();
    assertThat(catalogue.loadedFamilies()).isEmpty();
    assertThat(catalogue.tools("rsync")).isNotEmpty();
    assertThat(catalogue.loadedFamilies()).containsExactly("transfers");
  }

  @Test
  void aFaultInAFileIsNamedWithItsPlace() {
    String head = "format = 1\ntitle = 'Acme'\n[[tool]]\nnames = 'acme'\n";
    Map.of(
            head + "saef = 'get'",
            "acme.toml, at tool acme: unknown key saef",
            head + "safe = '@verbs'",
            "no set is named @verbs",
            head + "effects = 'deletes everything'",
            "not a selector: everything",
            head + "otherwise = 'fine'",
            "fine is not one of safe, caution, guess",
            head.replace("1", "2"),
            "only format 1")
        .forEach(
            (toml, message) ->
                assertThatThrownBy(() -> FamilyFile.read("acme", toml))
                    .hasMessageContaining(message));
  }

  @Test
  void everyRuleThatIsRaisedExistsAndHasAnExample() throws IOException {
    List<Family> families = families();
    List<Rule> rules = families.stream().flatMap(f -> f.rules().values().stream()).toList();
    List<String> ids = rules.stream().map(Rule::id).toList();
    assertThat(
            families.stream()
                .flatMap(family -> family.tools().stream())
                .flatMap(tool -> tool.triggers().stream())
                .map(Tool.Trigger::rule)
                .filter(id -> !ids.contains(id)))
        .isEmpty();
    assertThat(rules.stream().filter(rule -> rule.examples().isEmpty()).map(Rule::id)).isEmpty();
  }
}
