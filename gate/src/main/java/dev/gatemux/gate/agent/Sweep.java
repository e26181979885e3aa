package dev.gatemux.gate.agent;

import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.options.Style;
import dev.gatemux.gate.options.Syntax;
import dev.gatemux.gate.paths.PathText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which of the files below a folder a command reads.
 *
 * @param only globs of which a file must match one, if there are any
 * @param except globs of the files and folders that it leaves out
 * @param hidden whether it reads those whose names start with a dot
 * @param ignored whether it reads those that git ignores
 * @param links whether it follows the links that it meets
 */
record Sweep(
    List<String> only, List<String> except, boolean hidden, boolean ignored, boolean links) {

  static final Sweep ALL = new Sweep(List.of(), List.of(), true, true, false);

  private static final Choice GREPS =
      Choice.of("grep egrep fgrep rgrep ggrep ugrep pcregrep pcre2grep pdfgrep zgrep");
  private static final Choice ALWAYS_DEEP = Choice.of("rg rga ag ack rgrep");
  private static final Choice PACKERS =
      Choice.of(
          "tar gtar bsdtar zip 7z 7za 7zr 7zz rar jar pax cp gcp scp rsync rclone ditto mksquashfs"
              + " genisoimage mkisofs restic borg zipfile tarfile");
  private static final Choice COPIES_BY_VERB = Choice.of("docker podman kubectl");
  private static final Choice DEEP_IF_ASKED =
      Choice.of("diff colordiff gzip pigz zstd lz4 aws gsutil gcloud s3cmd");
  private static final Choice ASKS_FOR_DEPTH = Choice.of("-r* -[a-zA-Z]*r* -R --recursive sync");
  private static final Choice LISTED = Choice.of("-@ -T- --files-from*");
  private static final Choice CPIO_PACKS = Choice.of("-[op]* -[a-z][op]* --create --pass-through");
  private static final Choice FOLLOWS = Choice.of("-L -[a-z]*[Lh]* --dereference --copy-links");
  private static final Choice ALWAYS_FOLLOWS = Choice.of("zip scp diff");

  /** File servers whose operand is the folder. */
  private static final Choice SERVERS =
      Choice.of("serve http-server live-server miniserve darkhttpd");

  /** As {@code program:word}, those that serve this folder, or the one after a {@link #ROOT}. */
  private static final Choice SERVES =
      Choice.of("http.server:* SimpleHTTPServer:* php*:-S ruby:httpd caddy:file-server");

  private static final Choice ROOT = Choice.of("-d --directory -t --root");

  private static final String SEARCH =
      "-e|--regexp= -f|--file= -A|--after-context= -B|--before-context= -C|--context= -m|--max-count=";
  private static final Syntax GREP =
      Syntax.of(
          Style.GNU,
          SEARCH
              + " -r|--recursive -R|--dereference-recursive -d|--directories= -D= --include="
              + " --exclude= --exclude-dir= --exclude-from=",
          false);
  private static final Syntax RIPGREP =
      Syntax.of(
          Style.GNU,
          SEARCH
              + " -g|--glob|--iglob= -t|--type= -T|--type-not= -j|--threads= -M|--max-columns="
              + " -r|--replace= -d|--max-depth= -E|--encoding= --color= --sort= --max-filesize="
              + " --ignore|--ignore-dir= -.|--hidden -u|--unrestricted -L|--follow --files"
              + " --no-ignore|--no-ignore-vcs",
          false);

  /** A search: how it sweeps, if it does; its pattern, if that is an operand; and its paths. */
  record Search(Sweep sweep, boolean deep, List<String> pattern, List<String> paths) {}

  /** An agent's own search, which is taken to skip what git ignores, as ripgrep does. */
  static Sweep narrowedTo(@Nullable String glob) {
    boolean whole = glob == null || glob.isBlank() || glob.startsWith("!");
    return new Sweep(whole ? List.of() : List.of(glob), List.of(), true, !whole, false);
  }

  static boolean searches(String program) {
    return GREPS.matches(program) || ALWAYS_DEEP.matches(program);
  }

  static Search search(Command command) {
    boolean grep = GREPS.matches(command.program());
    Arguments given = command.read(grep ? GREP : RIPGREP);
    List<String> operands = Command.texts(given.operands());
    int first = given.has("-e") || given.has("-f") || operands.isEmpty() ? 0 : 1;
    if (!grep && given.has("--files")) {
      return new Search(ALL, false, operands, List.of());
    }
    boolean deep =
        ALWAYS_DEEP.matches(command.program())
            || given.has("-r")
            || given.has("-R")
            || values(given, "-d").contains("recurse");
    List<String> paths = new ArrayList<>(operands.subList(first, operands.size()));
    if (paths.isEmpty() && deep) {
      paths.add(".");
    }
    paths.addAll(values(given, "-f"));
    Sweep sweep =
        grep
            ? new Sweep(
                values(given, "--include"),
                values(given, "--exclude", "--exclude-dir"),
                true,
                true,
                given.has("-R"))
            : ripgrep(command, given);
    return new Search(sweep, deep, operands.subList(0, first), paths);
  }

  private static Sweep ripgrep(Command command, Arguments given) {
    List<String> only = new ArrayList<>();
    List<String> except = new ArrayList<>(values(given, "--ignore"));
    for (String glob : values(given, "-g")) {
      (glob.startsWith("!") ? except : only).add(glob.startsWith("!") ? glob.substring(1) : glob);
    }
    // A glob that matches a file outranks the rules for hidden and ignored files.
    boolean all = !only.isEmpty() || command.program().equals("ack");
    if (only.isEmpty()) {
      values(given, "-t").forEach(type -> only.add(type.equals("all") ? "*" : "*." + type + "*"));
    }
    long lifts = given.options().stream().filter(option -> option.names().contains("-u")).count();
    boolean hidden = given.has("--hidden") || lifts > (command.program().equals("ag") ? 0 : 1);
    return new Sweep(
        only, except, all || hidden, all || lifts > 0 || given.has("--no-ignore"), given.has("-L"));
  }

  private static List<String> values(Arguments given, String... options) {
    return Stream.of(options).flatMap(name -> Command.texts(given.values(name)).stream()).toList();
  }

  /** Whether the command copies, packs or compares the whole of any folder that it reads. */
  static boolean packs(Command command) {
    return PACKERS.matches(command.program())
        || command.program().equals("diff")
        || (COPIES_BY_VERB.matches(command.program()) && command.words().contains("cp"))
        || (DEEP_IF_ASKED.matches(command.program())
            && command.words().stream().anyMatch(ASKS_FOR_DEPTH::matches));
  }

  /** Whether the command packs the files of a list, which cannot be seen. */
  static boolean packsListed(Command command) {
    return (command.program().endsWith("tar") && command.words().contains("-T"))
        || (PACKERS.matches(command.program())
            && command.words().stream().anyMatch(LISTED::matches))
        || (command.program().equals("cpio")
            && command.words().stream().anyMatch(CPIO_PACKS::matches));
  }

  /** The folders whose files the command hands to whoever asks for them over HTTP. */
  static List<String> served(Command command) {
    List<String> words = command.words();
    boolean byOperand = SERVERS.matches(command.program());
    if (!byOperand
        && Stream.concat(Stream.of(""), words.stream())
            .noneMatch(word -> SERVES.matches(command.program() + ":" + word))) {
      return List.of();
    }
    List<String> folders = new ArrayList<>();
    String before = "";
    for (String word : words) {
      if (word.startsWith("--directory=")) {
        folders.add(word.substring(word.indexOf('=') + 1));
      } else if (byOperand
          ? !word.startsWith("-") && !before.startsWith("-")
          : ROOT.matches(before)) {
        folders.add(word);
      }
      before = word;
    }
    return (folders.isEmpty() ? List.of(".") : folders).stream().map(command::path).toList();
  }

  static Sweep packing(Command command) {
    boolean links =
        ALWAYS_FOLLOWS.matches(command.program())
            || command.words().stream().anyMatch(FOLLOWS::matches);
    return new Sweep(List.of(), excluded(command), true, true, links);
  }

  /** The words that name what a command is to leave alone. */
  static List<String> excluded(Command command) {
    List<String> excluded = new ArrayList<>();
    boolean byLetter = command.program().equals("zip") || command.program().equals("diff");
    boolean next = false;
    for (String word : command.words()) {
      boolean option = word.startsWith("--exclude") || word.startsWith("--ignore");
      if (option && word.contains("=")) {
        excluded.add(word.substring(word.indexOf('=') + 1));
      } else if (next && !word.startsWith("-")) {
        excluded.add(word);
        next = command.program().equals("zip");
      } else {
        next =
            word.equals("--exclude") || word.equals("--ignore") || (byLetter && word.equals("-x"));
      }
    }
    return excluded;
  }

  /** Whether it goes on to a file or folder, given by its path below the sweep's start. */
  boolean reaches(String below, boolean folder) {
    return (hidden || !PathText.name(below).startsWith("."))
        && except.stream().noneMatch(glob -> matches(glob, below))
        && (folder || only.isEmpty() || only.stream().anyMatch(glob -> matches(glob, below)));
  }

  private static boolean matches(String glob, String below) {
    int open = glob.indexOf('{');
    int close = glob.indexOf('}', open + 1);
    if (open >= 0 && close > 0) {
      return Stream.of(glob.substring(open + 1, close).split(",", -1))
          .anyMatch(
              one -> matches(glob.substring(0, open) + one + glob.substring(close + 1), below));
    }
    String tidy = PathText.resolve(null, glob);
    return Glob.matches(tidy.replace("**/", ""), PathText.name(below))
        || Glob.matches(tidy.replace("**/", "*"), below);
  }
}
