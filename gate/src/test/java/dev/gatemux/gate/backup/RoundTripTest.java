package dev.gatemux.gate.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatemux.gate.preview.Names;
import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a real shell destroys comes back exactly. */
class RoundTripTest {
  private static final List<String> NAMES =
      List.of(
          "a b", "it's", "\"q\"", "new\nline", "-rf", "\u00ff\u00fe", "%41", "*", "\\", "#?", ".x");

  private Bench bench;

  @BeforeEach
  void open(@TempDir Path scratch) throws IOException {
    bench = new Bench(scratch);
  }

  @Test
  void randomTreesComeBackByteForByte() throws IOException {
    Random random = new Random(6);
    List<String> lines = List.of("rm -rf tree", "rm -rf tree/* tree/.x*", "find tree -delete");
    for (int round = 0; round < 18; round++) {
      grow(Files.createDirectory(bench.work.resolve("tree")), random, 0, new ArrayList<>());
      boolean wholeTree = round % 3 != 1;
      var before = bench.snapshot(true);
      Backup backup = bench.saveAndRun(lines.get(round % 3));
      assertThat(bench.snapshot(true)).hasSize(wholeTree ? 0 : 1);

      bench.restore(backup, false);

      var after = bench.snapshot(true);
      if (!wholeTree) {
        before.remove(bench.work.resolve("tree"));
        after.remove(bench.work.resolve("tree"));
      }
      assertThat(after).as("round %d", round).isEqualTo(before);
      bench.sh("rm -rf tree");
    }
  }

  private static void grow(Path folder, Random random, int depth, List<Path> files)
      throws IOException {
    for (int count = 1 + random.nextInt(7); count > 0; count--) {
      String name = NAMES.get(random.nextInt(NAMES.size())) + count;
      Path path = Names.below(folder, name.getBytes(ISO_8859_1));
      int kind = random.nextInt(10);
      if (kind < 2) {
        Files.createSymbolicLink(path, kind == 0 ? path.getFileName() : Path.of(".."));
        continue;
      }
      if (kind == 2 && !files.isEmpty()) {
        Files.createLink(path, files.get(random.nextInt(files.size())));
      } else if (kind < 6 && depth < 3) {
        grow(Files.createDirectory(path), random, depth + 1, files);
        Files.setAttribute(path, "unix:mode", 0700 | random.nextInt(02000));
      } else {
        byte[] content = new byte[List.of(0, 1, 300, 70_001).get(random.nextInt(4))];
        random.nextBytes(content);
        files.add(Files.write(path, content));
        Files.setAttribute(path, "unix:mode", 0400 | random.nextInt(010000));
      }
      Instant time = Instant.ofEpochSecond(random.nextInt(1 << 30), random.nextInt(1_000_000_000));
      Files.setLastModifiedTime(path, FileTime.from(time));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "echo new > a",
        "echo new > link",
        "sed -i s/one/two/ a d/b",
        "truncate -s 0 a",
        "cp a d/b",
        "mv a d/b",
        "chmod -R 700 d",
        "chmod 600 link",
        "rm link",
        "find . -name b -delete",
        "find d -type f -exec rm {} +",
        "find . -name b | xargs rm",
        "for f in a d/b; do rm $f; done",
        "rm -r d/",
        "rm -- -dash",
        "rm $'odd\\xff'",
        "cd d && rm b",
        "rm -r d",
        "rm d/b; echo x > a"
      })
  void aLineIsUndoneWithNoQuestion(String line) throws IOException {
    bench.sh(
        "mkdir d; echo one > a; echo one more > d/b; ln -s a link; ln -s ..//d/ d/up; "
            + "echo > ./-dash; echo > $'odd\\xff'; chmod 751 d/b");
    var before = bench.snapshot(false);
    Backup backup = bench.saveAndRun(line);
    assertThat(bench.snapshot(false)).isNotEqualTo(before);

    assertThat(bench.newer(backup)).isEmpty();
    bench.restore(backup, false);

    assertThat(bench.snapshot(false)).isEqualTo(before);
    assertThat(bench.restore(backup, false).restored()).isZero();
  }

  @Test
  void aFifoComesBackAndIsNeverOpened() throws IOException {
    bench.sh("mkdir -p d/$'% \\xff'; mkfifo -m 662 d/$'% \\xff'/pipe");
    var before = bench.snapshot(false);
    bench.restore(bench.saveAndRun("rm -r d"), false);
    assertThat(bench.snapshot(false)).isEqualTo(before);
  }

  @Test
  void anOwnerComesBack() throws IOException {
    assumeTrue(bench.sh("id -u").equals("0\n"), "needs root");
    bench.sh("mkdir d; echo > d/f; chown 12:34 d/f; chmod 4755 d/f");
    var before = bench.snapshot(true);
    bench.restore(bench.saveAndRun("chown -R 56:78 d"), false);
    assertThat(bench.snapshot(true)).isEqualTo(before);
  }

  @Test
  void newerWorkStaysUnlessAskedAndIsThenKeptToo() throws IOException {
    bench.sh("mkdir d; echo old > d/f; echo other > d/g");
    Backup backup = bench.saveAndRun("rm -r d");
    bench.sh("mkdir d; echo new > d/f");
    assertThat(bench.newer(backup)).containsExactly("d/f");

    bench.restore(backup, false);
    assertThat(bench.sh("cat d/f d/g")).isEqualTo("new\nother\n");

    Backup replaced = bench.restore(backup, true).replaced();
    assertThat(bench.sh("cat d/f")).isEqualTo("old\n");
    assertThat(bench.backups.find(Backups.LAST)).contains(backup);
    bench.restore(replaced, true);
    assertThat(bench.sh("cat d/f")).isEqualTo("new\n");
  }

  @Test
  void anEditAfterTheLineIsNewerWork() throws IOException {
    bench.sh("echo one > a");
    Backup backup = bench.saveAndRun("echo two > a");
    bench.sh("echo six > a; touch -d 2001-01-01 a");
    assertThat(bench.newer(backup)).containsExactly("a");
  }

  @Test
  void aLinkInAFoldersPlaceIsNotFollowed() throws IOException {
    bench.sh("mkdir d elsewhere; echo old > d/f; echo mine > elsewhere/f; echo > d/g");
    Backup backup = bench.saveAndRun("rm -r d");
    bench.sh("ln -s elsewhere d");
    bench.restore(backup, false);
    bench.restore(backup, true);
    assertThat(bench.sh("ls elsewhere; cat elsewhere/f d/f")).isEqualTo("f\nmine\nold\n");
  }

  @Test
  void aSqliteTableComesBackAndALaterLogGoes() throws IOException {
    Programs.require("sqlite3");
    bench.sh("sqlite3 app.db 'create table t(x); insert into t values(42)'");
    Backup backup = bench.saveAndRun("sqlite3 app.db 'DROP TABLE t'");
    bench.sh("echo stale > app.db-wal");
    assertThat(bench.newer(backup)).containsExactly("app.db-wal");
    bench.restore(backup, true);
    assertThat(bench.sh("ls; sqlite3 app.db 'select x from t'")).isEqualTo("app.db\n42\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git reset --hard",
        "git reset --hard HEAD~1",
        "git checkout -- .",
        "git checkout -f HEAD~1 -- a",
        "git restore --staged --worktree .",
        "git -C sub restore b",
        "git clean -fd",
        "git clean -fdx",
        "cd sub && git clean -f",
        "git rm -f a",
        "git branch -D topic",
        "git stash drop",
        "git stash clear",
        "git reset --hard && git clean -fd"
      })
  void gitWorkComesBackAfterGarbageCollection(String line) throws IOException {
    bench.sh(
        """
        git init -q; mkdir sub; echo 1 > a; echo 1 > sub/b; echo 1 > gone; echo '*.o' > .gitignore
        git add .; git commit -qm one
        git checkout -qb topic; echo t > t; git add t; git commit -qm topic; git checkout -q main
        echo 2 > a; git rm -q gone; git commit -qam two
        echo s1 > a; git stash -q; echo s2 > a; git stash -qm second
        echo staged > a; echo n > 'new one'; git add .; echo edited > a; echo 3 > sub/b
        mkdir -p fresh/empty; echo u > fresh/u; echo u > sub/$'\\xff'; echo o > x.o
        """);
    String look =
        "git status -s; git diff --cached; git log --branches -p; git stash list -p --format=%H%gs";
    String before = bench.sh(look);
    var files = bench.snapshot(false);
    Backup backup = bench.saveAndRun(line);
    assertThat(bench.sh(look)).isNotEqualTo(before);
    bench.sh(
        "git reflog expire --expire-unreachable=now HEAD refs/heads/main; git gc -q --prune=now");

    assertThat(bench.newer(backup)).isEmpty();
    bench.restore(backup, false);

    assertThat(bench.sh(look)).isEqualTo(before);
    assertThat(bench.snapshot(false)).isEqualTo(files);
  }

  @Test
  void aBranchThatWasMadeAgainIsNewerWork() throws IOException {
    bench.sh("git init -q; git commit -qm 1 --allow-empty; git branch topic");
    Backup backup = bench.saveAndRun("git branch -D topic");
    String now = bench.sh("git commit -qm 2 --allow-empty; git branch topic; git rev-parse topic");
    assertThat(bench.newer(backup)).containsExactly("branch topic");
    bench.restore(backup, false);
    assertThat(bench.sh("git rev-parse topic")).isEqualTo(now);
  }
}
