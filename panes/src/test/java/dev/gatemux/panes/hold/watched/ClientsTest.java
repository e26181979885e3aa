package dev.gatemux.panes.hold.watched;

import static dev.gatemux.panes.pane.Desk.UP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatemux.gate.passage.Answer;
import dev.gatemux.gate.testing.Programs;
import dev.gatemux.panes.hold.HoldState;
import dev.gatemux.panes.pane.Desk;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements are judged in their client's language, in a local pane and behind ssh. */
@Execution(ExecutionMode.CONCURRENT)
class ClientsTest {
  @ParameterizedTest(name = "remote {0}, {1} ms, burst {2}")
  @CsvSource({"false, 0, true", "true, 0, false", "true, 300, true", "true, 300, false"})
  void sqlite(boolean remote, int roundTrip, boolean burst, @TempDir Path scratch)
      throws Exception {
    Programs.require("sqlite3");
    try (Trip trip = start(scratch, remote, "sqlite3 -init /dev/null", "sqlite>")) {
      judgesSql(trip.slow(roundTrip, burst), "sqlite>");
    }
  }

  @ParameterizedTest(name = "remote {0}, {1} ms, burst {2}")
  @CsvSource({"false, 0, true", "true, 0, false", "true, 300, true", "true, 300, false"})
  void psql(boolean remote, int roundTrip, boolean burst, @TempDir Path scratch) throws Exception {
    try (Postgres postgres = new Postgres();
        Trip trip = start(scratch, remote, postgres.clientLine(), "postgres=#")) {
      judgesSql(trip.slow(roundTrip, burst), "postgres=#");
    }
  }

  @ParameterizedTest
  @CsvSource({"false, me@db[shop]>", "true, me@db[shop]>", "true, shop>"})
  void aClientWithAPromptOfItsOwn(boolean remote, String prompt, @TempDir Path scratch)
      throws Exception {
    Programs.require("sqlite3");
    String line = "sqlite3 -init /dev/null -cmd '.prompt \"%s \"'".formatted(prompt);
    try (Trip trip = start(scratch, remote, line, prompt)) {
      refuse(trip, "drop table t;\r", "drop table t;", prompt);
      trip.keys(".quit\r").awaitPrompt("$").keys("rm victim\r").answer(Answer.CANCEL);
    }
  }

  @Test
  void redis(@TempDir Path scratch) throws Exception {
    Programs.require("redis-cli");
    String socket = scratch.resolve("redis").toString();
    Process server =
        new ProcessBuilder(
                Programs.require("redis-server").toString(),
                "--port",
                "0",
                "--unixsocket",
                socket,
                "--save",
                "")
            .directory(scratch.toFile())
            .start();
    try (Desk desk = new Desk(scratch)) {
      desk.shell("bash").await("redis", () -> desk.exists(socket));
      desk.keys("redis-cli -s ../redis\r")
          .awaitPrompt("redis>")
          .keys("set k precious\r")
          .awaitText("OK");
      assertThat(desk.keys("flushall\r").answer(Answer.CANCEL).command()).isEqualTo("flushall");
      desk.keys("get k\r").awaitText("\"precious\"").awaitState(HoldState.WATCHED);
      assertThat(desk.questions).hasSize(1);
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void sftp(@TempDir Path scratch) throws Exception {
    Programs.require("sftp");
    try (Trip trip = new Trip(scratch, Far.BASH, "test-host")) {
      Desk desk = trip.desk.shell("bash");
      trip.start(trip.ssh("test-host").replaceFirst("ssh", "sftp")).awaitPrompt("sftp>");
      assertThat(desk.keys("rm victim\r").answer(Answer.CANCEL).host()).isEqualTo("test-host");
      desk.keys("ls victim\r").awaitRow("ls victim");
      assertThat(trip.exists("victim")).isTrue();
      desk.keys("rm victim\r").answer(Answer.RUN);
      desk.await("the victim to go", () -> !trip.exists("victim"));
    }
  }

  @Test
  void aShellUnderAnotherProgramsPtyIsWatched(@TempDir Path scratch) throws Exception {
    Programs.require("script");
    try (Desk desk = new Desk(scratch)) {
      desk.write("victim", "precious");
      desk.shell("bash").keys("script -qc 'PS1=\"in$ \" dash' /dev/null\r").awaitPrompt("in$");
      desk.awaitState(HoldState.WATCHED).keys("echo x > victim\r").answer(Answer.CANCEL);
      assertThat(desk.settle().read("victim")).isEqualTo("precious");
    }
  }

  private static Trip start(Path scratch, boolean remote, String line, String prompt)
      throws Exception {
    Trip trip = new Trip(scratch, Far.BASH, "test-host");
    if (remote) {
      trip.connect();
    } else {
      trip.desk.shell("bash");
    }
    trip.start(line).awaitPrompt(prompt);
    return trip;
  }

  private static void judgesSql(Trip trip, String prompt) {
    Desk desk = trip.desk;
    trip.keys("create table t (a int);\rinsert into t\rvalues (41);\r")
        .awaitRow("insert into t\nvalues (41);");
    desk.awaitPrompt(prompt);
    refuse(trip, "drop table t;\r", "drop table t;", prompt);
    refuse(trip, "drop\rtable t\r;\r", "drop\ntable t\n;", prompt);
    refuse(trip, "elete from t;\u0001d\r", "delete from t;", prompt);
    refuse(trip, "select 1; drop table t; select\r", "select 1; drop table t; select", prompt);
    trip.keys("select 'drop table t;', a + 1 from t;\r").awaitText("42").awaitPrompt(prompt);
    trip.keys("drop table t;\r").answer(Answer.RUN);
    desk.awaitPrompt(prompt);
    refuse(trip, UP + "\r", "drop table t;", prompt);
    assertThat(desk.questions).as("%s", desk).hasSize(6);
  }

  private static void refuse(Trip trip, String keys, String statement, String prompt) {
    assertThat(trip.keys(keys).answer(Answer.CANCEL).command())
        .as("%s", trip.desk)
        .isEqualTo(statement);
    trip.desk.awaitPrompt(prompt);
  }
}
