package dev.gatemux.agents.checkpoint;

import static dev.gatemux.agents.checkpoint.DiffTest.numbers;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.backup.Store;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewTest {
  @TempDir Path state;
  @TempDir Path project;
  private Checkpoints checkpoints;
  private Recording agent;

  @BeforeEach
  void start() {
    checkpoints = new Checkpoints(state);
    agent = checkpoints.of("one", "bot", project);
  }

  @Test
  void listsWhatIsLeftOfEachKindOfChange() throws IOException {
    put("a", "1\n");
    put("gone", "2\n");
    put("old", "3\n");
    write("a", "first\n");
    write("a", "second\n");
    write("new/deep/b", "4\n");
    write("passing", "5\n");
    delete("passing");
    delete("gone");
    move("old", "renamed");
    assertThat(listed())
        .containsExactly("edited a", "deleted gone", "added new/deep/b", "moved old → renamed");
    assertThat(review().changes().getFirst().diff().text()).endsWith("-1\n+second\n");
    assertThat(review().summary()).isEqualTo("4 files changed, +2 -2");
  }

  @Test
  void undoingAllOfAnySessionGivesTheFirstTreeBack() throws IOException {
    Random random = new Random(8);
    List<String> names = List.of("a", "b é\n", "d", "d/x", "d/y", "e", "e/f/z", "link");
    for (int round = 0; round < 80; round++) {
      Store.deleteTree(project);
      Store.deleteTree(state);
      put("a", "a\n");
      put("d/x", "x\n");
      put("d/y", "a\n");
      Files.createDirectory(project.resolve("d/empty"));
      Files.setAttribute(project.resolve("d/x"), "unix:mode", 0750);
      Files.setAttribute(project.resolve("d"), "unix:mode", 0710);
      Files.createSymbolicLink(project.resolve("link"), project.resolve("a"));
      Map<String, String> first = tree();
      List<String> steps = new ArrayList<>();
      write("a", "begun\n");
      for (int step = 0; step < 8; step++) {
        String one = names.get(random.nextInt(names.size()));
        String other = names.get(random.nextInt(names.size()));
        int kind = random.nextInt(3);
        steps.add(kind + " " + one + " " + other);
        try {
          switch (kind) {
            case 0 -> write(one, random.nextInt(3) + "\n");
            case 1 -> delete(one);
            default -> move(one, other);
          }
        } catch (IOException _) {
          steps.add("failed");
        }
      }
      Undo.Result result = undo();
      assertThat(tree()).as("%s %s", steps, result).isEqualTo(first);
      assertThat(result.exitCode()).as("%s %s", steps, result).isZero();
      assertThat(listed()).as("%s", steps).isEmpty();
    }
  }

  @Test
  void undoesOneFileOrOneFolderAndEitherEndOfAMove() throws IOException {
    put("old", "3\n");
    write("a", "1\n");
    write("d/b", "2\n");
    move("old", "new");
    undo("d");
    assertThat(tree()).containsOnlyKeys("a", "new");
    undo("old");
    assertThat(tree()).containsOnlyKeys("a", "old");
  }

  @Test
  void laterWorkElsewhereInTheFileStays() throws IOException {
    put("a", numbers(1, 9));
    write("a", read("a").replace("2", "agent"));
    put("a", read("a").replace("5", "between"));
    write("a", read("a").replace("7", "again"));
    put("a", read("a") + "after\n");
    assertThat(review().changes().getFirst().diff().text()).doesNotContain("+between", "+after");
    assertThat(undo().exitCode()).isZero();
    assertThat(read("a")).isEqualTo(numbers(1, 9).replace("5", "between") + "after\n");
    assertThat(listed()).isEmpty();
  }

  @Test
  void laterWorkInTheWayIsLeft() throws IOException {
    put("edited", "1\n");
    put("deleted", "2\n");
    write("edited", "agent\n");
    write("added", "agent\n");
    write("d/added", "agent\n");
    delete("deleted");
    for (String name : List.of("edited", "added", "deleted", "d/mine")) {
      put(name, "mine\n");
    }
    assertThat(undo().left()).containsExactly("added", "deleted", "edited");
    assertThat(tree()).containsOnlyKeys("added", "deleted", "edited", "d", "d/mine");
    assertThat(read("added") + read("deleted") + read("edited")).isEqualTo("mine\n".repeat(3));
  }

  @Test
  void workThatTheAgentThenDeletedComesBack() throws IOException {
    write("a", "agent\n");
    put("a", "mine\n");
    delete("a");
    undo();
    assertThat(read("a")).isEqualTo("mine\n");
  }

  @Test
  void aChangeAfterTheReviewWasReadIsLeft() throws IOException {
    write("a", "agent\n");
    Review review = review();
    put("a", "mine\n");
    assertThat(new Undo(review).run(review.changes(), true).left()).containsExactly("a");
    assertThat(read("a")).isEqualTo("mine\n");
  }

  @Test
  void doesNotWriteThroughAFolderThatBecameALink() throws IOException {
    put("d/a", "1\n");
    delete("d");
    Files.createSymbolicLink(project.resolve("d"), Files.createDirectory(project.resolve("other")));
    undo();
    assertThat(tree()).containsOnlyKeys("d", "other");
  }

  @Test
  void aHooksWriteCountsOnlyIfItWasMade() throws IOException {
    put("a", "1\n");
    agent.beforeWrite(project.resolve("a"), "refused\n".getBytes(UTF_8));
    assertThat(listed()).isEmpty();
    agent.beforeWrite(project.resolve("a"), "2\n".getBytes(UTF_8));
    put("a", "2\n");
    undo();
    assertThat(read("a")).isEqualTo("1\n");
  }

  @Test
  void aHooksDeletionAndMoveAreUndoneThoughTheirEndWasNotSeen() throws IOException {
    put("a", "1\n");
    put("b", "2\n");
    Map<String, String> first = tree();
    agent.beforeDelete(project.resolve("a"));
    Files.delete(project.resolve("a"));
    agent.beforeMove(project.resolve("b"), project.resolve("c"));
    Files.move(project.resolve("b"), project.resolve("c"));
    assertThat(undo().exitCode()).isZero();
    assertThat(tree()).isEqualTo(first);
  }

  @Test
  void anEditWhoseEndIsUnknownIsUndoneOnlyByReplacing() throws IOException {
    put("a", "1\n");
    agent.beforeWrite(project.resolve("a"));
    put("a", "whose?\n");
    assertThat(undo().left()).containsExactly("a");
    Review review = review();
    new Undo(review).run(review.changes(), true);
    assertThat(read("a")).isEqualTo("1\n");
  }

  @Test
  void aHugeFileCanBeMovedBackButNotUndeleted() throws IOException {
    Path big = project.resolve("big");
    try (RandomAccessFile sparse = new RandomAccessFile(big.toFile(), "rw")) {
      sparse.setLength(Checkpoints.MOST_BYTES + 1);
    }
    assertThat(Notes.ofDelete(big)).contains("Too large for a checkpoint: this cannot be undone");
    assertThat(Notes.ofMove(big, project.resolve("b")).getFirst()).startsWith("Large rename");
    move("big", "moved");
    undo();
    assertThat(big).hasSize(Checkpoints.MOST_BYTES + 1);
    delete("big");
    assertThat(undo().troubles()).containsExactly("big: it was too large for a checkpoint");
  }

  @Test
  void aDamagedCopyIsNeverPutBackAndATornLineHarmsNoOther() throws IOException {
    put("a", "1\n");
    write("a", "2\n");
    Files.writeString(place().resolve(Journal.FILE), "\nBEFORE FILE 644 12", APPEND);
    write("b", "3\n");
    Files.writeString(place().resolve(State.holding("1\n".getBytes(UTF_8), 0).content()), "x\n");
    assertThat(undo().troubles()).containsExactly("a: its checkpoint is damaged");
    assertThat(tree()).containsOnlyKeys("a");
    assertThat(read("a")).isEqualTo("2\n");
  }

  @Test
  void allIsPrivateAndANewerFormatIsNamed() throws IOException {
    write("a", "1\n");
    try (Stream<Path> all = Files.walk(state.resolve("checkpoints"))) {
      for (Path path : all.toList()) {
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
            .endsWith("------");
      }
    }
    Files.writeString(place().resolve("about"), "format=2\n");
    List<String> why = new ArrayList<>();
    assertThat(checkpoints.list((_, reason) -> why.add(reason))).isEmpty();
    assertThat(why).containsExactly("its format is 2, and this gatemux reads 1");
  }

  @Test
  void aNewSessionPrunesTheOldAndTheSurplusButNoneOfToday() throws IOException {
    begin("stale", Checkpoints.KEPT_FOR.plusDays(1));
    begin("older", Duration.ofDays(3));
    assertThat(agents()).containsExactly("older");
    for (int i = 0; i <= Checkpoints.MOST_SESSIONS; i++) {
      begin("today " + i, Duration.ofHours(1));
    }
    assertThat(agents()).hasSize(Checkpoints.MOST_SESSIONS + 1).doesNotContain("older");
  }

  @Test
  void aClockSetBackPrunesNothingAndOneSetForwardStopsNoSessionAtWork() throws IOException {
    Recording atWork = checkpoints.of("at work", "at work", project);
    atWork.beforeWrite(project.resolve("a")).close();

    beginByAClockOff(Duration.ofDays(-400));
    assertThat(agents()).contains("at work");

    beginByAClockOff(Duration.ofDays(400));
    assertThat(agents()).doesNotContain("at work");
    atWork.beforeWrite(project.resolve("a")).close();
    assertThat(agents()).contains("at work");
  }

  private void beginByAClockOff(Duration error) throws IOException {
    new Checkpoints(state, Clock.offset(Clock.systemUTC(), error))
        .of(error.toString(), "other", project)
        .beforeWrite(project.resolve("a"))
        .close();
  }

  @Test
  void theOldestGoOnceAllTogetherAreTooLarge() throws IOException {
    for (int days : new int[] {4, 3, 2, 0}) {
      begin("of " + days, Duration.ofDays(days));
    }
    for (AgentSession session : checkpoints.list((_, _) -> {})) {
      Path sparse = state.resolve("checkpoints").resolve(session.id()).resolve("large");
      try (var file = new RandomAccessFile(sparse.toFile(), "rw")) {
        file.setLength(Checkpoints.MOST_STORED * 2 / 5);
      }
    }
    begin("new", Duration.ZERO);
    assertThat(agents()).containsExactlyInAnyOrder("new", "of 0", "of 2");
  }

  private void begin(String name, Duration ago) throws IOException {
    checkpoints.of(name, name, project).beforeWrite(project.resolve("a")).close();
    Files.setLastModifiedTime(
        place().resolve(Journal.FILE), FileTime.from(Instant.now().minus(ago)));
  }

  private List<String> agents() throws IOException {
    return checkpoints.list((_, _) -> {}).stream().map(AgentSession::agent).toList();
  }

  private Path place() throws IOException {
    return state.resolve("checkpoints").resolve(checkpoints.list((_, _) -> {}).getFirst().id());
  }

  private Review review() throws IOException {
    return checkpoints.review(checkpoints.list((_, _) -> {}).getFirst());
  }

  private List<String> listed() throws IOException {
    return review().changes().stream().map(one -> one.action().word() + " " + one.name()).toList();
  }

  private Undo.Result undo(String... names) throws IOException {
    Review review = review();
    return new Undo(review)
        .run(review.within(Arrays.stream(names).map(project::resolve).toList()), false);
  }

  private void put(String name, String text) throws IOException {
    Files.createDirectories(project.resolve(name).getParent());
    Files.writeString(project.resolve(name), text);
  }

  private String read(String name) throws IOException {
    return Files.readString(project.resolve(name));
  }

  private void write(String name, String text) throws IOException {
    try (var _ = agent.beforeWrite(project.resolve(name))) {
      put(name, text);
    }
  }

  private void delete(String name) throws IOException {
    try (var _ = agent.beforeDelete(project.resolve(name))) {
      Store.deleteTree(project.resolve(name));
    }
  }

  private void move(String from, String to) throws IOException {
    try (var _ = agent.beforeMove(project.resolve(from), project.resolve(to))) {
      Files.createDirectories(project.resolve(to).getParent());
      Files.move(project.resolve(from), project.resolve(to));
    }
  }

  private Map<String, String> tree() throws IOException {
    Map<String, String> tree = new TreeMap<>();
    try (Stream<Path> all = Files.walk(project)) {
      for (Path path : all.skip(1).toList()) {
        String content = Files.isRegularFile(path, NOFOLLOW_LINKS) ? Files.readString(path) : "";
        String target = Files.isSymbolicLink(path) ? Files.readSymbolicLink(path).toString() : "";
        int mode = (int) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS);
        tree.put(
            project.relativize(path).toString(),
            Integer.toOctalString(mode) + " " + content + target);
      }
    }
    return tree;
  }
}
