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
          "--destroy* --delete --delete-* --purge* --wipe --erase* --drop --nuke*"
              + " --truncate --force-delete --force-destroy --remove-all --remove-data"
              + " --factory-reset --shred -destroy -delete -purge -wipe");

  /** What must follow {@code --drop-} or {@code --wipe-}, which as often concern rows or frames. */
  private static final Choice STORED =
      Choice.of(
          "all* everything existing old db* data* table* schema* collection* index* indices"
              + " keyspace* disk* drive* device* volume* storage state bucket* cluster* first"
              + " target* dest* user* partition* fs filesystem* history repo*");

  private static final Choice RUN_TOGETHER = Choice.of("delete???* destroy???*");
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
              + " new generate can-i cancel enable mute unmute subscribe");
  private static final Choice HARMLESS =
      Choice.of("--help -h --dry-run --dry-run=[!fn]* --dryrun -dry-run --what-if -whatif --noop");
  private static final Choice TAKES_TEXT =
      Choice.of(
          "-m --message --name --title --label --tag --grep --filter --search --query --pattern"
              + " --exclude --skip --comment --description --event --type --status --topic -k"
              + " --reason --note --text --subject --env --environment --queue --profile --project"
              + " --namespace --region --user --id --host --context --stack --app --branch");
  private static final Choice STARTS_COMMAND =
      Choice.of("rm sudo sh bash dd shred mkfs* wipefs ssh find chmod chown truncate");

  private static final Choice UPLOADING = Choice.of("upload upload-* --upload put push send share");
  private static final Choice PLAINLY_UPLOADING = Choice.of("upload upload-* scp");
  private static final Choice UPLOADERS = Choice.of("*ftpput *upload* *-cp *-scp");
  private static final Choice CUTS_POWER = Choice.of("off down cycle reset");
  private static final Choice POWER_FLAGS = Choice.of("--reboot --poweroff --power-off");
  private static final Choice HANDS_ON = Choice.of("exec exec-env execute shell ssh enter");

  /** Programs whose words are a message to someone. */
  private static final Choice TALKING = Choice.of("*notify* *-post *-say *msg* slack*");

  private static final Choice TAKES_COMMAND =
      Choice.of(
          "--command --cmd --exec --execute --run --eval --script --shell --*-command --*-cmd"
              + " --*-exec --*-hook --*-script --on-*");
  private static final Choice MAY_TAKE_COMMAND = Choice.of("-c -e -x -exec -command");

  private Guess() {}

  static void unknownProgram(Call call) {
    List<Arg> rest = call.rest();
    boolean asksAbout =
        rest.size() == 1
            && (rest.getFirst().is("--version") || rest.getFirst().is("--help"))
            && !call.words().getFirst().text().contains("/");
    if (!asksAbout) {
      call.finding("general.unknown-program", call.program());
      if (!TALKING.matches(call.program())) {
        byWords(call);
      }
      inOptions(call, true);
      asPowerSwitch(call, true);
      asWrapper(call);
      asUpload(call, UPLOADING);
      afterHandingVerb(call);
    }
  }

  /**
   * A catalogued tool in a form that the catalogue does not name: only the plainest signs count.
   */
  static void unlistedForm(Call call) {
    inOptions(call, false);
    asPowerSwitch(call, false);
    asUpload(call, PLAINLY_UPLOADING);
  }

  /** {@code upgrade --reboot}, and a management controller's {@code power off}. */
  private static void asPowerSwitch(Call call, boolean verbs) {
    List<String> words = Call.texts(call.rest());
    int power = verbs ? words.indexOf("power") : -1;
    boolean cuts =
        power >= 0 && power + 1 < words.size() && CUTS_POWER.matches(words.get(power + 1));
    if ((cuts || words.stream().anyMatch(POWER_FLAGS::matches))
        && words.stream().noneMatch(HARMLESS::matches)) {
      call.guessed().finding("services.power");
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
              : isDestroyingFlag(word) && !SPARING_FLAGS.matches(word);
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
        || RUN_TOGETHER.matches(first)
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
  private static void asUpload(Call call, Choice verbs) {
    List<Arg> words = call.words();
    boolean uploads = UPLOADERS.matches(call.program());
    // The last word of a copy is where it lands.
    int end = words.size() - (Call.texts(words).contains("scp") ? 1 : 0);
    for (int i = 1; i < end; i++) {
      String before = words.get(i - 1).text();
      boolean sent =
          !before.startsWith("-") || UPLOADING.matches(before) || before.equals("--file");
      String word = words.get(i).text();
      boolean isPath = word.contains("/") || word.contains(".") || word.startsWith("id_");
      if (uploads && sent && isPath && !word.startsWith("-") && Secrets.isSecret(word)) {
        Uploading.files(call.guessed(), List.of(words.get(i)), _ -> false);
      }
      uploads |= verbs.matches(word) || (word.equals("put") && before.equals("object"));
    }
  }

  private static boolean isDestroyingFlag(String flag) {
    return (flag.startsWith("--drop-") || flag.startsWith("--wipe-"))
        ? STORED.matches(flag.substring("--drop-".length()))
        : DESTROYING_FLAGS.matches(flag);
  }

  /**
   * {@code certbot renew --post-hook 'rm x'}: an option named for a command, whose value starts
   * with a known one. A letter counts only for an unknown program, and only with a whole line.
   */
  private static void inOptions(Call call, boolean letters) {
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
