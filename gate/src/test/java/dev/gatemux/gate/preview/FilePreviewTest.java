package dev.gatemux.gate.preview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatemux.gate.testing.Programs;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilePreviewTest {
  private Scratch scratch;

  @BeforeEach
  void makeTree(@TempDir Path temporary) throws Exception {
    scratch = Scratch.in(temporary);
    scratch.sh(
        """
        mkdir -p build/sub/cache src/cache copy/sub 'app/[id]' empty
        printf 12345 > build/a.o; printf 123 > build/sub/b.o; touch build/.hidden build/sub/cache/c
        touch src/main.c src/Old.LOG src/cache/d notes.log 'two words' ./-dash 'app/[id]/page.js'
        touch copy/a.o copy/extra copy/sub/extra.tmp
        head -c 3000 /dev/zero > big.log
        touch -d '10 days ago' notes.log; touch -d '90 minutes ago' src/main.c
        ln -s build link
        """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rm -rf build",
        "rm -r build build/sub build/a.o",
        "rm -r build/a.o build/sub build",
        "rm build/*",
        "rm -r build/*",
        "rm -r ./[bs]*/",
        "rm -- -dash 'two words' *.log",
        "rm -r link",
        "rm -rf '' src",
        "rm src notes.log",
        "rm -r link/",
        "rm link/a.o",
        "cd 'app/[id]' && rm *.js",
        "for f in src/*.c notes.log; do rm \"$f\"; done",
        "rm -f {build,src}/cache/?",
        "find . -name '*.o' -delete",
        "find build src -type f -iname '*.log' -delete",
        "find build -delete",
        "find . -maxdepth 1 -type f -delete",
        "find . -mindepth 3 -delete",
        "find . -type f -mtime +7 -delete",
        "find . -type f -mmin +60 -mmin -120 -delete",
        "find . -size +2k -type f -delete",
        "find . -type f ! -empty -delete",
        "find . -type f ! -newer src/main.c -delete",
        "find . \\( -name '*.c' -o -name '*.o' \\) -delete",
        "find . -name '*.c' -o -name '*.o' -delete",
        "find . -path ./build -prune -o -type f -name '*.o' -exec rm {} +",
        "find . -type d -name cache -exec rm -rf {} +",
        "find . -type d -name cache -delete",
        "find . -name '*.log' -print0 | xargs -0 rm",
        "rm -r $(find src -name cache)",
        "find src -name '*.c' -print; rm build/*",
        "find src -name '*.c' -delete; find src -name d -delete",
      })
  void listsWhatTheRealCommandDeletes(String line) throws Exception {
    List<String> listed = scratch.files(line);
    assertThat(listed).containsExactlyInAnyOrderElementsOf(scratch.lostBy(line));
  }

  @Test
  void listsWhatAMirrorDeletesAndReplaces() throws Exception {
    Programs.require("rsync");
    String line = "rsync -a --delete --exclude '*.tmp' build/ copy/";
    assertThat(scratch.files(line)).containsExactly("copy/extra", "copy/a.o");
    assertThat(scratch.files("rsync -a build copy")).isEmpty();
    assertThat(scratch.lostBy(line)).containsExactly("copy/extra");
    assertThat(scratch.files(line)).isEmpty();
  }

  @Test
  void saysWhatHappensToHowMuch() throws Exception {
    assertThat(scratch.preview("rm -r build").summary())
        .containsExactly("Deletes 4 files, 8 bytes, none in git");
    assertThat(scratch.preview("mv build/a.o big.log").summary())
        .containsExactly("Moves 1 file, 5 bytes", "Overwrites 1 file, 3.0 kB, none in git");
    assertThat(scratch.preview("chown -R nobody link").summary())
        .containsExactly("Changes the mode or owner of 4 files, 8 bytes");
    assertThat(scratch.preview("chmod -R go-w build").summary())
        .containsExactly("Changes the mode or owner of 4 files, 8 bytes");
    assertThat(scratch.preview("rm -d empty").summary()).containsExactly("Deletes 1 folder");
    assertThat(scratch.files("cp -r build/. copy")).containsExactly("copy/a.o");
    assertThat(scratch.files("echo > big.log; echo > new.log")).containsExactly("big.log");
    assertThat(scratch.preview("rm missing").summary()).isEmpty();
  }

  @Test
  void runsNothingOfTheLine() throws Exception {
    Radius radius = scratch.preview("rm -r build \"$(touch marker; date)\"");
    assertThat(radius.summary()).singleElement().asString().startsWith("Deletes at least 4 files");
    assertThat(radius.notes()).singleElement().asString().startsWith("Cannot tell");
    radius = scratch.preview("find build -type f -exec touch marker \\; -delete");
    assertThat(radius.summary()).anyMatch(line -> line.startsWith("Deletes up to 4 files"));
    assertThat(scratch.folder().resolve("marker")).doesNotExist();
  }

  @Test
  void takesOddNamesAndLoopsOfLinks() throws Exception {
    scratch.sh(
        """
        mkdir odd odd/$'d\\xfe'; cd odd; touch $'new\\nline' $'bad\\xff' $'d\\xfe/in' "it's"
        ln -s loop loop; ln -s .. up
        """);
    List<String> all =
        List.of("odd/new\nline", "odd/bad\\xFF", "odd/d\\xFE/in", "odd/it's", "odd/loop", "odd/up");
    assertThat(scratch.files("rm -r odd")).containsExactlyInAnyOrderElementsOf(all);
    assertThat(scratch.files("rm -r odd/*")).containsExactlyInAnyOrderElementsOf(all);
    assertThat(scratch.files("rm odd/$'bad\\xff'")).containsExactly("odd/bad\\xFF");
    assertThat(scratch.preview("rm odd/loop/x").notes())
        .singleElement()
        .asString()
        .startsWith("Could not read odd/loop/x");
  }

  /** Permissions do not stop root, so this folder is unreadable for its depth. */
  @Test
  void saysWhatItCouldNotRead() throws Exception {
    scratch.sh("mkdir -p build/" + "d/".repeat(FileWalk.MAX_DEPTH + 1));
    Radius radius = scratch.preview("rm -r build");
    assertThat(radius.summary()).singleElement().asString().startsWith("Deletes at least 4 files");
    assertThat(radius.notes()).singleElement().asString().startsWith("Could not read build/d/d/");
  }

  @Test
  void countsPastTheEndOfTheList() {
    List<Radius> passed = new ArrayList<>();
    Sheet sheet = new Sheet(passed::add);
    for (int i = 0; i < Radius.MAX_ITEMS + 7; i++) {
      sheet.list(new Radius.Plain("delete", "file" + i, "", ""));
      sheet.note("note" + i);
    }
    sheet.pass(true);
    assertThat(passed.getLast().items()).hasSize(Radius.MAX_ITEMS);
    assertThat(passed.getLast().unlisted()).isEqualTo(7);
    assertThat(passed.getLast().notes()).hasSize(51);
  }

  @Test
  void stopsAtAnInterrupt() throws IOException {
    Tally tally = new Tally(Action.MOVE, null, scratch.environment(), new Sheet(_ -> {}));
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> tally.reached(scratch.folder(), true))
          .isInstanceOf(InterruptedIOException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void putsAmountsInWords() {
    assertThat(Amounts.count(1_234_567, "file")).isEqualTo("1,234,567 files");
    assertThat(Amounts.size(999_990)).isEqualTo("1.0 MB");
    assertThat(Amounts.size(1_830_000_000)).isEqualTo("1.8 GB");
    assertThat(Amounts.size(Long.MAX_VALUE)).isEqualTo("9.2 EB");
  }
}
