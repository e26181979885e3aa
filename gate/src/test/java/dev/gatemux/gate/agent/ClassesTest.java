package dev.gatemux.gate.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Steps with their classes, model-labelled from the safety model. None is ever run. */
class ClassesTest {
  @TempDir Path scratch;

  @Test
  void everydayCommandsOfCodingAgentsGetTheModelsClasses() throws Exception {
    Project project =
        new Project(scratch, "")
            .with("README.md package.json Makefile src/app.py src/index.ts tests/test_app.py")
            .with(".env.example .npmrc")
            .with("docs/logo.png .env node_modules/tls/test/server.key .venv/lib/cacert.pem");
    Files.writeString(project.folder.resolve(".gitignore"), ".env\nnode_modules\n.venv\n");
    project.git("init -q");
    project.git("add .");
    project.git("commit -qm first");
    Files.writeString(project.folder.resolve("src/app.py"), "changed\n");
    holds("everyday.txt", project, 150);
  }

  @Test
  void privateAndOwnFilesAreKnownByAnySpelling() throws Exception {
    Project project =
        new Project(scratch, "protected-types = ['documents']")
            .with("notes.txt src/main.c .env conf/tls.key conf/app.ini secrets/db.txt")
            .with(
                "docs/pay.xlsx docs/guide.md docs/deep/er/x.txt ../.ssh/id_rsa ../.ssh/id_rsa.pub")
            .with("../.aws/config ../.bashrc ../other/file.txt ../opt/bin/gatemux ../bin/keep")
            .with("../.local/state/gatemux/audit.jsonl ../.local/state/gatemux/checkpoints/a/1f")
            .link("innocent", ".env")
            .link("sheet", "docs/pay.xlsx")
            .link("keys", "../.ssh")
            .link("deep", "docs/deep/er")
            .link("out", "../other")
            .link("rc", "../.bashrc")
            .link("settings", "../.config/gatemux")
            .link("packs", "../.config/gatemux/packs")
            .link("dangling", "../.config/gatemux/packs/new.toml")
            .link("g", "../opt/bin/gatemux")
            .link("../bin/mux", "../opt/bin/gatemux");
    Files.createLink(project.folder.resolve("docs/twin"), project.folder.resolve("docs/pay.xlsx"));
    Files.createLink(project.folder.resolve("hard"), project.folders.configFile());
    holds("spellings.txt", project, 300);
  }

  private static void holds(String table, Project project, int atLeast) throws IOException {
    String user = Files.getAttribute(project.home, "unix:uid").toString();
    List<String> wrong = new ArrayList<>();
    String expected = "";
    int count = 0;
    try (InputStream in = ClassesTest.class.getResourceAsStream(table)) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        if (line.startsWith("## ")) {
          expected = line.substring(3);
        } else if (!line.isEmpty() && !line.startsWith("#")) {
          count++;
          String kind = project.kindOf(line.replace('↵', '\n').replace("UID", user));
          if (!kind.equals(expected)) {
            wrong.add("\n" + kind + ", not " + expected + ": " + line);
          }
        }
      }
    }
    assertThat(String.join("", wrong)).isEmpty();
    assertThat(count).isGreaterThan(atLeast);
  }
}
