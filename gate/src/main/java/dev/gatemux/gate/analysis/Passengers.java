package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import java.util.List;
import java.util.Locale;

/** Finds the commands that ride in the words of a program that is not known to be a wrapper. */
final class Passengers {
  /** Programs whose names are seldom another program's verb or argument. */
  private static final Choice STARTS_COMMAND =
      Choice.of(
          "rm sudo doas sh bash zsh dd shred mkfs* wipefs blkdiscard sgdisk parted ssh rsync rclone"
              + " find xargs chmod chown truncate git docker podman kubectl helm terraform tofu"
              + " pulumi aws gcloud gsutil az psql mysql mariadb sqlite3 mongosh redis-cli"
              + " mysqladmin zfs zpool lvremove mdadm systemctl iptables ufw userdel virsh restic"
              + " borg ipmitool python python3 perl curl rails rake crontab killall5 pkill");

  private static final Choice HANDS_ON = Choice.of("exec exec-env execute shell ssh enter");
  private static final Choice RUNNERS =
      Choice.of("run run-* *-run *runner *exec* *ssh* on-* with-* as-* *-all *each* remote*");
  private static final Choice SQL_CLIENTS = Choice.of("*sql *sqlcli *sql-cli bteq dbaccess");
  private static final Choice TAKES_SQL =
      Choice.of("-c -e -q --command --execute --query --sql --statement query sql exec execute");
  private static final Choice DESTROYING_SQL =
      Choice.of(
          "drop?table?* drop?database?* drop?schema?* drop?keyspace?* truncate?table?*"
              + " delete?from?* alter?table?* drop?stream?* drop?view?*");
  private static final Choice TAKES_COMMAND =
      Choice.of(
          "--command --cmd --exec --execute --run --eval --script --shell --*-command --*-cmd"
              + " --*-exec --*-hook --*-script --on-*");
  private static final Choice MAY_TAKE_COMMAND = Choice.of("-c -e -x -exec -command");

  private Passengers() {}

  /** {@code limactl shell dev rm x}: the first known command after such a verb is probably run. */
  static void afterHandingVerb(Call call) {
    List<Arg> words = call.words();
    boolean handing = false;
    for (int i = 1; i < words.size(); i++) {
      String text = words.get(i).text();
      int space = text.indexOf(' ');
      if (!handing) {
        if (i > Guess.MAX_VERB_DEPTH
            || Guess.READING.matches(text)
            || Guess.TAKES_TEXT.matches(text)) {
          return;
        }
        handing = HANDS_ON.matches(text);
      } else if (Dispatch.isKnown(PathText.name(space < 0 ? text : text.substring(0, space)))) {
        Call elsewhere = call.guessed().inContainer("a container");
        if (space < 0) {
          elsewhere.runBuilt(words.subList(i, words.size()));
        } else {
          Scripts.text(elsewhere, Runs.SHELL, words.get(i));
        }
        return;
      }
    }
  }

  /** {@code sandbox --net -- rm -rf x}: a known command among the words is probably run. */
  static void asTail(Call call) {
    List<Arg> words = call.words();
    boolean runs = RUNNERS.matches(call.program());
    for (int i = 1; i < words.size(); i++) {
      String text = words.get(i).text();
      String before = words.get(i - 1).text();
      int space = text.indexOf(' ');
      String name = PathText.name(space < 0 ? text : text.substring(0, space));
      boolean starts =
          before.equals("--")
              ? Dispatch.isKnown(name)
              : (STARTS_COMMAND.matches(name) || changesRunLevel(name, words, i))
                  && !Guess.TAKES_TEXT.matches(before);
      if (space >= 0) {
        if (starts && runs) {
          Scripts.text(call.guessed().inFolder(call.word(Arg.UNSEEN)), Runs.SHELL, words.get(i));
          return;
        }
      } else if (starts && i + 1 < words.size()) {
        call.guessed().runBuilt(words.subList(i, words.size()));
        return;
      } else if (Guess.READING.matches(name)) {
        return;
      }
      runs |= text.equals("run");
    }
  }

  /** Many programs have a verb {@code init}, but hardly one that ends in a bare 0 or 6. */
  private static boolean changesRunLevel(String name, List<Arg> words, int at) {
    return at == words.size() - 2
        && (name.equals("init") || name.equals("telinit"))
        && (words.getLast().is("0") || words.getLast().is("6"));
  }

  /** {@code warehouse query 'DROP TABLE t'}: a statement where a database client would take one. */
  static void asSql(Call call) {
    List<Arg> words = call.words();
    boolean client = SQL_CLIENTS.matches(call.program());
    for (int i = 1; i < words.size(); i++) {
      if (Guess.READING.matches(words.get(i).text())) {
        return;
      }
      if ((client || TAKES_SQL.matches(words.get(i - 1).text())) && destroys(words.get(i).text())) {
        Scripts.text(call.guessed(), "sql", words.get(i));
      }
    }
    String input = call.stdin().text();
    if (client && input != null && !input.isBlank()) {
      Scripts.text(call.guessed(), "sql", call.word(input));
    }
  }

  private static boolean destroys(String statement) {
    return DESTROYING_SQL.matches(statement.toLowerCase(Locale.ROOT));
  }

  /**
   * {@code certbot renew --post-hook 'rm x'}: an option named for a command, whose value starts
   * with a known one. A letter counts only for an unknown program, and only with a whole line.
   */
  static void inOptions(Call call, boolean letters) {
    List<Arg> words = call.words();
    for (int i = 1; i < words.size(); i++) {
      Arg word = words.get(i);
      int equals = word.text().indexOf('=');
      if (!word.text().startsWith("-") || (equals < 0 && i + 1 == words.size())) {
        continue;
      }
      String option = equals < 0 ? word.text() : word.text().substring(0, equals);
      Arg value = equals < 0 ? words.get(i + 1) : word.from(equals + 1);
      int space = value.text().indexOf(' ');
      boolean hands =
          TAKES_COMMAND.matches(option)
              || (letters && space > 0 && MAY_TAKE_COMMAND.matches(option));
      String program = PathText.name(space < 0 ? value.text() : value.text().substring(0, space));
      if (hands && Dispatch.isKnown(program)) {
        Scripts.text(call.guessed().inFolder(call.word(Arg.UNSEEN)), Runs.SHELL, value);
      }
    }
  }
}
