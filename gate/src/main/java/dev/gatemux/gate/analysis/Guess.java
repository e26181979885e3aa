package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.Device;
import dev.gatemux.gate.paths.Secrets;
import dev.gatemux.gate.paths.SystemPaths;
import java.util.List;
import java.util.Locale;

/** What can be told of a program that the catalogue does not know, from its words alone. */
final class Guess {
  static final int MAX_VERB_DEPTH = 5;

  private static final Choice DESTROYING =
      Choice.of(
          "destroy delete purge wipe erase drop truncate nuke terminate remove rm del prune shred"
              + " obliterate expunge teardown tear-down decommission deprovision flushall flushdb"
              + " dropdb dropall deleteall factory-reset factoryreset hard-reset poweroff power-off"
              + " reboot undeploy eradicate zeroize reimage");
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

  private static final Choice RUN_TOGETHER =
      Choice.of(
          "delete???* destroy???* rmvol* rm*disk rmsnap* rmpool rmfs rmlun delvol* delsnap* delzone");

  /** What can be removed without losing data, as in {@code remove-label}. */
  private static final Choice TRIFLES =
      Choice.of(
          "*[-_]label *[-_]labels *[-_]tag *[-_]tags *[-_]alias *[-_]annotation *[-_]background"
              + " *[-_]whitespace *[-_]unused-imports *[-_]caches");

  private static final Choice STOPS = Choice.of("shutdown halt");
  private static final Choice RETIRES = Choice.of("expire forget");
  private static final Choice KEPT = Choice.of("snapshot* backup*");
  private static final Choice WRITES_DISK =
      Choice.of(
          "write flash burn format erase wipe zap sanitize --write --flash --erase --wipe"
              + " --destructive");
  private static final Choice NAMES_OUTPUT = Choice.of("-o --output --out --dest --destination");

  private static final Choice NOUN_FIRST = Choice.of("*-delete *-destroy *-purge *-wipe");
  private static final Choice ASSENTS = Choice.of("-y --yes --force -v --verbose --quiet");
  private static final Choice SPARING_FLAGS =
      Choice.of("*=false *=no *=0 *-protection* *-policy* *-delay* *-timeout* *-on-*");
  private static final Choice RESETS = Choice.of("reset clear flush format empty");
  private static final Choice DATA =
      Choice.of("db database data all --all --hard disk volume storage cluster bucket queue");
  static final Choice READING =
      Choice.of(
          "get list ls show describe help search find grep status logs log view info explain"
              + " history plan preview check test lint docs man print echo say add install create"
              + " new generate can-i cancel enable mute unmute subscribe inspect open register");
  private static final Choice HARMLESS =
      Choice.of("--help -h --dry-run --dry-run=[!fn]* --dryrun -dry-run --what-if -whatif --noop");
  static final Choice TAKES_TEXT =
      Choice.of(
          "-m --message --name --title --label --tag --grep --filter --search --query --pattern"
              + " --exclude --skip --comment --description --event --type --status --topic -k"
              + " --reason --note --text --subject --env --environment --queue --profile --project"
              + " --namespace --region --user --id --host --context --stack --app --branch");

  private static final Choice UPLOADING = Choice.of("upload upload-* --upload put push send share");
  private static final Choice PLAINLY_UPLOADING = Choice.of("upload upload-* scp");
  private static final Choice UPLOADERS = Choice.of("*ftpput *upload* *-cp *-scp");
  private static final Choice CUTS_POWER = Choice.of("off down cycle reset");
  private static final Choice POWER_FLAGS = Choice.of("--reboot --poweroff --power-off");

  /** Programs whose words are a message to someone. */
  private static final Choice TALKING = Choice.of("*notify* *-post *-say *msg* slack*");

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
      Passengers.inOptions(call, true);
      Passengers.asSql(call);
      asWriter(call, true);
      asPowerSwitch(call, true);
      Passengers.asTail(call);
      asUpload(call, UPLOADING);
      Passengers.afterHandingVerb(call);
    }
  }

  /**
   * A catalogued tool in a form that the catalogue does not name: only the plainest signs count.
   */
  static void unlistedForm(Call call) {
    Passengers.inOptions(call, false);
    asPowerSwitch(call, false);
    asWriter(call, false);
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

  /** {@code cargo run -- wipe-db}: the program that is built and run is as unknown as any. */
  static void builtProgram(Call call, Arguments arguments) {
    List<Arg> operands = arguments.operands();
    if (operands.size() < 2 || !operands.getFirst().is("run")) {
      return;
    }
    // Go names the package where the others have a --.
    int program = call.program().equals("go") ? arguments.positions().get(1) : arguments.dashes();
    if (program >= 0) {
      List<Arg> words = arguments.words().subList(program, arguments.words().size());
      byWords(new Call(call.site(), call.scope(), words, call.stdin(), call.span()));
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
      boolean sets = word.equals("set") && (i == 0 || words.get(i - 1).equals("config"));
      if (sets || (isVerb && verbs < MAX_VERB_DEPTH && READING.matches(word))) {
        return;
      }
      boolean destroys =
          isVerb
              ? verbs++ < MAX_VERB_DEPTH
                  && (destroys(word, words) || (verbs == 1 && isNounFirst(word, words, i)))
              : isDestroyingFlag(word) && !SPARING_FLAGS.matches(word);
      if (destroys) {
        call.finding("general.destructive-verb", call.program() + " " + word);
        return;
      }
    }
  }

  /** {@code cluster-destroy}, unless it may be the value of the option before it. */
  private static boolean isNounFirst(String verb, List<String> words, int at) {
    return NOUN_FIRST.matches(verb) && (at == 0 || ASSENTS.matches(words.get(at - 1)));
  }

  /** {@code imager write a.img /dev/sdb}, or a disk or a critical file as {@code --output}. */
  private static void asWriter(Call call, boolean verbs) {
    List<String> words = Call.texts(call.words());
    if (words.stream().anyMatch(word -> HARMLESS.matches(word) || READING.matches(word))) {
      return;
    }
    boolean writes = words.stream().anyMatch(WRITES_DISK::matches);
    for (int i = 1; i < words.size(); i++) {
      boolean disk = Device.at(words.get(i)) == Device.DISK;
      boolean output = NAMES_OUTPUT.matches(words.get(i - 1));
      if (output ? disk || SystemPaths.isCritical(words.get(i)) : disk && writes && verbs) {
        Writing.overwrite(call.guessed(), call.words().get(i), Content.UNKNOWN);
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
    if (TRIFLES.matches(verb)) {
      return false;
    }
    String task = verb.substring(verb.lastIndexOf(':') + 1);
    String first = task.replace('_', '-').split("-", -1)[0];
    return DESTROYING.matches(task)
        || DESTROYING.matches(first)
        || STOPS.matches(task)
        || RUN_TOGETHER.matches(first)
        || (RETIRES.matches(first) && words.stream().anyMatch(KEPT::matches))
        || (RESETS.matches(first)
            && (words.stream().anyMatch(DATA::matches)
                || verb.startsWith("db:")
                || DATA.matches(task.substring(task.lastIndexOf('-') + 1))));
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
}
