package dev.gatemux.agents.mcp;

import static dev.gatemux.agents.mcp.ScriptedServer.YES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.agents.mcp.RawClient.Sent;
import dev.gatemux.agents.run.link.Ask;
import dev.gatemux.agents.run.link.Reply.Ruling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class FileToolsTest extends Served {
  private static final Ruling NO = new Ruling(Ruling.Result.BLOCKED, "Profile", "Not so.", null);

  private List<String> judged() {
    return server.heard(Ask.Step.class).stream().map(step -> step.use().text()).toList();
  }

  @Test
  void noToolActsUnlessItIsReleased() throws Exception {
    Path file = file("a", "text");
    server.asks = _ -> true;
    List<Sent> calls =
        List.of(
            agent.call("read_file", "path", "a"),
            agent.call("search_files", "pattern", "t"),
            agent.call("search_files", "pattern", "t", "path", "a"),
            agent.call("list_files"),
            agent.call("write_file", "path", "new/b", "content", ""),
            agent.call("edit_file", "path", "a", "old_text", "x", "new_text", "s"),
            agent.call("move_file", "source", "a", "destination", "b"),
            agent.call("delete_file", "path", "a"));
    for (Sent call : calls) {
      server.next().reply(NO);
      assertThat(call.error()).isEqualTo("Not so.");
    }
    assertThat(file).hasContent("text");
    assertThat(project.toFile().list()).containsExactly("a");
    assertThat(state).doesNotExist();
  }

  @Test
  void aFileThatChangedSinceItsDiffIsAskedAboutAgain() throws Exception {
    Path file = file("a", "one\n");
    server.asks = _ -> true;
    Sent write = agent.call("write_file", "path", "a", "content", "three\n");
    var first = server.next();
    var date = Files.getLastModifiedTime(file);
    Files.setLastModifiedTime(file("a", "two\n"), date);
    first.reply(YES);
    var second = server.next();

    assertThat(first.step().diff()).contains("-one\n+three\n");
    assertThat(second.step().diff()).contains("-two\n+three\n");
    assertThat(second.step().remarks().getFirst()).contains("Asked again");
    assertThat(file).hasContent("two");
    second.reply(YES);
    assertThat(write.ok()).isEqualTo("Changed a: 1 line added, 1 removed.");
    assertThat(file).hasContent("three");
    assertThat(server.heard(Ask.Exited.class)).extracting(Ask.Exited::code).containsExactly(1, 0);
  }

  @Test
  void anApprovalDoesNotFollowALinkThatWasTurned() throws Exception {
    file("shown/f", "same");
    Path other = file("other/f", "same");
    server.asks = _ -> true;
    List<Supplier<Sent>> calls =
        List.of(
            () -> agent.call("read_file", "path", "way/f"),
            () -> agent.call("delete_file", "path", "way/f"),
            () -> agent.call("write_file", "path", "way/f", "content", "new"));
    for (Supplier<Sent> call : calls) {
      link("way", "shown");
      Sent sent = call.get();
      var first = server.next();
      link("way", "other");
      first.reply(YES);
      server.next().reply(NO);
      assertThat(sent.error()).isEqualTo("Not so.");
    }
    assertThat(other).hasContent("same");
  }

  @Test
  void aMoveNeverReplacesWhatArrivedMeanwhile() throws Exception {
    file("a", "mine");
    server.asks = _ -> true;
    Sent move = agent.call("move_file", "source", "a", "destination", "b");
    var step = server.next();
    Path theirs = file("b", "theirs");
    step.reply(YES);

    assertThat(move.error()).contains("exists already");
    assertThat(theirs).hasContent("theirs");
  }

  @Test
  void theGateIsGivenANameThatLeadsToTheFile() throws Exception {
    file("a/b/f", "");
    file("a/f", "inner");
    file("f", "outer");
    link("deep", "a/b");

    assertThat(agent.call("read_file", "path", "deep/../f").ok()).isEqualTo("inner");
    assertThat(agent.call("read_file", "path", "a/../f").ok()).isEqualTo("outer");
    assertThat(agent.call("read_file", "path", "~/project/f").ok()).isEqualTo("outer");
    assertThat(agent.call("read_file", "path", "/proc/self/root" + project + "/f").ok())
        .isEqualTo("outer");
    assertThat(agent.call("read_file", "path", "deep/f").ok()).isEqualTo("The file is empty.");
    agent.call("read_file", "path", "../gone").error();
    assertThat(server.heard(Ask.Step.class))
        .extracting(step -> step.use().path())
        .containsExactly("a/f", "f", "f", project + "/f", "deep/f", home + "/gone");
  }

  @Test
  void aWriteGoesThroughALinkAndADeleteRemovesIt() throws Exception {
    Path target = file("target", "old");
    Path link = link("link", "target");

    agent.call("write_file", "path", "link", "content", "new").ok();
    assertThat(link).isSymbolicLink();
    assertThat(server.heard(Ask.Step.class).getFirst().remarks())
        .containsExactly("Through a link, this writes " + target);
    agent.call("move_file", "source", "link", "destination", "sub/link").ok();
    agent.call("delete_file", "path", "sub/link").ok();
    agent.call("delete_file", "path", "sub").ok();
    assertThat(project.toFile().list()).containsExactly("target");
    assertThat(target).hasContent("new");
  }

  @Test
  void nothingChangesWithoutItsCheckpoint() throws Exception {
    Path file = file("a", "old");
    Files.writeString(state, "a file where the state folder should be");

    assertThat(agent.call("write_file", "path", "a", "content", "new").error())
        .contains("checkpoint");
    assertThat(agent.call("delete_file", "path", "a").error()).contains("checkpoint");
    assertThat(agent.call("move_file", "source", "a", "destination", "b").error())
        .contains("checkpoint");
    assertThat(file).hasContent("old");
  }

  @Test
  void whatCannotBeDoneAsksNobody() throws Exception {
    file("full/a", "text");
    file("binary", "\0\1");

    assertThat(agent.call("write_file", "path", "binary", "content", "").error())
        .contains("binary");
    assertThat(agent.call("write_file", "path", "full", "content", "").error()).contains("folder");
    assertThat(agent.call("write_file", "path", "full/a/b", "content", "").error())
        .contains("file");
    assertThat(agent.call("write_file", "path", "a\0", "content", "").error()).contains("no path");
    assertThat(agent.call("delete_file", "path", "full").error()).contains("not empty");
    assertThat(agent.call("delete_file", "path", "gone").error()).contains("no such file");
    assertThat(agent.call("move_file", "source", "full", "destination", "full/in").error())
        .contains("into itself");
    assertThat(agent.call("edit_file", "path", "full/a", "old_text", "?", "new_text", "").error())
        .contains("does not hold");
    assertThat(agent.call("search_files", "pattern", "(?=x)").error()).contains("RE2");
    assertThat(agent.call("list_files", "glob", "[").error()).contains("malformed");
    assertThat(judged()).isEmpty();
  }

  @Test
  void aFailedEditIsNoWayToProbeASecret() throws Exception {
    file(".env", "TOKEN=abc");
    server.asks = _ -> true;
    Sent guess = agent.call("edit_file", "path", ".env", "old_text", "=b", "new_text", "");
    server.next().reply(NO);

    assertThat(guess.error()).isEqualTo("Not so.");
    assertThat(judged()).containsExactly("read_file .env");
  }

  @Test
  void aLargeFileIsReadByRange() throws Exception {
    file("log", "line\n".repeat(300_000) + "end\n");

    assertThat(agent.call("read_file", "path", "log").error()).contains("too large", "offset");
    assertThat(agent.call("read_file", "path", "log", "offset", 300_001).ok()).startsWith("end\n");
  }

  @Test
  void aSearchLeavesOutPrivateFilesAndSaysSo() throws Exception {
    file("src/a.txt", "hay\r\nNeedle\r\n");
    file(".env", "needle secret");
    file("pay.xlsx", "needle salary");
    file("blob", "needle\0");
    file(".git/config", "needle git");
    link("alias", ".env");

    assertThat(agent.call("search_files", "pattern", "^needle( .*)?$", "ignore_case", true).ok())
        .isEqualTo(
            """
            src/a.txt:2:Needle

            Left out 1 file of a protected type: pay.xlsx
            Left out 1 file as sensitive (giving one as the path asks the user): .env
            Left out 1 file as binary, too large or unreadable: blob\
            """);
  }

  @Test
  void aSearchIsTrimmedAndCannotBeStalled() throws Exception {
    file("many", "hit\n".repeat(999));
    file("long", "a".repeat(50_000) + "needle" + "a".repeat(50_000));

    assertThat(agent.call("search_files", "pattern", "hit").ok())
        .contains("many:200:hit", "Trimmed to the first 200")
        .doesNotContain("many:201");
    assertThat(agent.call("search_files", "pattern", "needle").ok())
        .contains("aneedlea")
        .hasSizeLessThan(400);
    assertThat(agent.call("search_files", "pattern", "(a+)+b").ok()).isEqualTo("No matches.");
  }

  @Test
  void listsByDepthOrByGlob() throws Exception {
    file("a.md", "12");
    file("src/b.md", "");
    file("src/deep/c.txt", "");
    file("two\nlines", "");
    link("way", "src");

    assertThat(agent.call("list_files").ok())
        .isEqualTo("a.md\t2 bytes\nsrc/\ntwo^Jlines\t0 bytes\nway -> src");
    assertThat(agent.call("list_files", "glob", "**/*.md").ok())
        .isEqualTo("a.md\t2 bytes\nsrc/b.md\t0 bytes");
    assertThat(agent.call("list_files", "glob", "src/**/*.{md,txt}").ok())
        .isEqualTo("src/b.md\t0 bytes\nsrc/deep/c.txt\t0 bytes");
    assertThat(agent.call("list_files", "path", "src", "glob", "*.txt").ok())
        .isEqualTo("src/deep/c.txt\t0 bytes");
  }
}
