package dev.gatemux.gate.catalogue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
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
    try (InputStream in = Files.newInputStream(file)) {
      return FamilyFile.read(file.getFileName().toString().replace(".toml", ""), in);
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void indexListsEveryName() throws IOException {
    SortedSet<String> lines = new TreeSet<>();
    for (Family family : families()) {
      lines.add(family.name());
      for (Tool tool : family.tools()) {
        tool.names()
            .forEach(
                n ->
                    lines.add(
                        family.name() + " " + (n.contains("*") ? n : n.toLowerCase(Locale.ROOT))));
      }
    }
    Path index = FOLDER.resolve(Catalogue.INDEX);
    if (REGENERATE) {
      Files.write(index, lines);
    }
    assertThat(new TreeSet<>(Files.readAllLines(index)).equals(lines)).as(STALE).isTrue();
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
                assertThatThrownBy(
                        () ->
                            FamilyFile.read("acme", new ByteArrayInputStream(toml.getBytes(UTF_8))))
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
