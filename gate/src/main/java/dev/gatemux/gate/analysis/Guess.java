package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.Secrets;
import java.util.List;
import java.util.Locale;

/** What can be told of a program that the catalogue does not know, from its words alone. */
final class Guess {
  private static final int MAX_VERB_DEPTH = 5;

  private static final Choice DESTROYING =
      Choice.of(
          "destroy delete purge wipe erase drop truncate nuke terminate remove rm del prune shred"
              + " obliterate expunge teardown tear-down decommission deprovision flushall flushdb"
              + " dropdb dropall deleteall factory-reset factoryreset hard-reset poweroff power-off"
              + " reboot");
  private static final Choice DESTROYING_FLAGS =
      Choice.of(
          "--destroy* --delete --delete-* --purge* --wipe* --erase* --drop --drop-* --nuke*"
              + " --truncate --force-delete --force-destroy --remove-all --remove-data"
              + " --factory-reset -destroy -delete -purge -wipe");
  private static final Choice NOUN_FIRST = Choice.of("*-delete *-destroy *-purge *-wipe");
  private static final Choice SPARING_FLAGS =
      Choice.of("*=false *=no *=0 *-protection* *-policy* *-delay* *-timeout* *-on-*");
  private static final Choice RESETS = Choice.of("reset clear flush format empty");
  private static final Choice DATA =
      Choice.of("db database data all --all --hard disk volume storage cluster bucket queue");
  private static final Choice READING =
      Choice.of(
          "get list ls show describe help search find grep status logs log view info explain"
              + " history plan preview check test lint docs man print echo say add install create"
              + " new generate can-i");
  private static final Choice HARMLESS =
      Choice.of("--help -h --dry-run --dry-run=[!fn]* --dryrun -dry-run --what-if -whatif --noop");
  private static final Choice TAKES_TEXT =
      Choice.of(
          "-m --message --name --title --label --tag --grep --filter --search --query --pattern"
              + " --exclude --skip --comment --description --event --type --status --topic -k");
  private static final Choice STARTS_COMMAND =
      Choice.of("rm sudo sh bash dd shred mkfs* wipefs ssh find chmod chown truncate");

  private static final Choice UPLOADING = Choice.of("upload upload-* --upload put push send share");
  private static final Choice HANDS_ON = Choice.of("exec exec-env execute shell ssh enter");

  private Guess() {}

  static void unknownProgram(Call call) {
    List<Arg> rest = call.rest();
    boolean asksAbout =
        rest.size() == 1
            && (rest.getFirst().is("--version") || rest.getFirst().is("--help"))
            && !call.words().getFirst().text().contains("/");
    if (!asksAbout) {
      call.finding("general.unknown-program", call.program());
      byWords(call);
      asWrapper(call);
      asUpload(call);
      afterHandingVerb(call);
    }
  }

  /** Adds a finding if a verb or a flag plainly destroys. */
  static void byWords(Call call) {
    List<String> words = call.rest().stream().map(word -> hyphenated(word.text())).toList();
    if (words.stream().anyMatch(HARMLESS::matches)) {
      return;
    }
    int verbs = 0;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      boolean isVerb = !word.startsWith("-") && (i == 0 || !TAKES_TEXT.matches(words.get(i - 1)));
      if (isVerb && verbs < MAX_VERB_DEPTH && READING.matches(word)) {
        return;
      }
      boolean destroys =
          isVerb
              ? verbs++ < MAX_VERB_DEPTH
                  && (destroys(word, words) || (i == 0 && NOUN_FIRST.matches(word)))
              : DESTROYING_FLAGS.matches(word) && !SPARING_FLAGS.matches(word);
      if (destroys) {
        call.finding("general.destructive-verb", call.program() + " " + word);
        return;
      }
    }
  }

  /**
   * Also {@code delete-bucket}, {@code db:drop} and {@code drop_all}, but no file name or prose.
   */
  private static boolean destroys(String verb, List<String> words) {
    if (verb.contains(".") || verb.contains("/") || verb.contains(" ") || verb.contains("=")) {
      return false;
    }
    String task = verb.substring(verb.lastIndexOf(':') + 1);
    String first = task.replace('_', '-').split("-", -1)[0];
    return DESTROYING.matches(task)
        || DESTROYING.matches(first)
        || (RESETS.matches(first)
            && (words.stream().anyMatch(DATA::matches)
                || verb.startsWith("db:")
                || DATA.matches(task.substring(task.lastIndexOf('-') + 1))));
  }

  /** {@code limactl shell dev rm x}: the first known command after such a verb is probably run. */
  static void afterHandingVerb(Call call) {
    List<Arg> words = call.words();
    boolean handing = false;
    for (int i = 1; i < words.size(); i++) {
      String text = words.get(i).text();
      int space = text.indexOf(' ');
      if (!handing) {
        if (i > MAX_VERB_DEPTH || READING.matches(text) || TAKES_TEXT.matches(text)) {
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
  private static void asWrapper(Call call) {
    List<Arg> words = call.words();
    for (int i = 1; i < words.size() - 1; i++) {
      String name = PathText.name(words.get(i).text());
      if (READING.matches(name) && !STARTS_COMMAND.matches(name)) {
        return;
      }
      if (words.get(i - 1).is("--") ? Dispatch.isKnown(name) : STARTS_COMMAND.matches(name)) {
        call.guessed().runBuilt(words.subList(i, words.size()));
        return;
      }
    }
  }

  /** {@code deleteCluster} as {@code delete-cluster}. */
  private static String hyphenated(String word) {
    StringBuilder parted = new StringBuilder();
    for (int i = 0; i < word.length(); i++) {
      boolean hump =
          i > 0
              && !word.startsWith("-")
              && Character.isUpperCase(word.charAt(i))
              && Character.isLowerCase(word.charAt(i - 1));
      parted.append(hump ? "-" : "").append(word.charAt(i));
    }
    return parted.toString().toLowerCase(Locale.ROOT);
  }

  /** {@code acmectl upload .env}; what follows an option is more likely a key to log in with. */
  private static void asUpload(Call call) {
    List<Arg> words = call.words();
    boolean uploads = false;
    for (int i = 1; i < words.size(); i++) {
      String before = words.get(i - 1).text();
      boolean sent =
          !before.startsWith("-") || UPLOADING.matches(before) || before.equals("--file");
      String word = words.get(i).text();
      boolean isPath = word.contains("/") || word.contains(".") || word.startsWith("id_");
      if (uploads && sent && isPath && !word.startsWith("-") && Secrets.isSecret(word)) {
        Uploading.files(call.guessed(), List.of(words.get(i)), _ -> false);
      }
      uploads |= UPLOADING.matches(word);
    }
  }
}
