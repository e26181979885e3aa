package dev.gatemux.dist.cli;

import static java.util.Objects.requireNonNullElse;

import dev.gatemux.gate.config.PackFile;
import dev.gatemux.gate.config.PackFolder;
import dev.gatemux.gate.config.WrittenRule;
import dev.gatemux.gate.policy.Pack;
import dev.gatemux.gate.policy.Profile;
import dev.gatemux.gate.policy.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code gatemux pack}. It edits files; a running server sees the edit by itself. */
@Command(
    name = "gatemux pack",
    description = "Policy packs: files of rules that can only tighten the gate.",
    footer = {
      "",
      "Examples:",
      "  gatemux pack import kubernetes-production",
      "  gatemux pack new team",
      "  gatemux pack add-rule team deny 'helm uninstall' --reason 'use the pipeline'"
    })
final class PackCommand extends CommandGroup {
  private static final String LATER = "A running server drops it after a key press there.";

  PackCommand(Console console) {
    super(console);
  }

  @Override
  public Integer call() {
    return list();
  }

  @Command(
      name = "list",
      description = "Lists your packs, the administrator's and shipped ones.",
      footer = {"", "Example:", "  gatemux pack list"})
  int list() {
    console.settings();
    List<PackFile> packs = folder().all();
    String row = "%-24s %-12s %-5s %4s %4s %5s  %s";
    console.line(
        packs.isEmpty()
            ? "No packs."
            : row.formatted("NAME", "FLOOR", "FORCE", "ASK", "DENY", "HOSTS", "FROM"));
    for (PackFile file : packs) {
      Pack pack = file.pack();
      console.line(
          row.formatted(
              pack.name(),
              pack.floor() == Profile.PERSONAL ? "-" : pack.floor().word(),
              pack.force() ? "yes" : "-",
              pack.ask().size(),
              pack.deny().size(),
              pack.hosts().size(),
              pack.file()));
    }
    if (packs.isEmpty()) {
      console.line("See gatemux pack import --help for those that come with gatemux.");
    }
    return 0;
  }

  @Command(
      name = "import",
      description = {
        "Checks a pack, shows what it tightens, and puts it in force.",
        "It replaces your pack of the same name, and never prompts."
      },
      footer = {"", "Example:", "  gatemux pack import kubernetes-production"})
  int importPack(
      @Parameters(
              paramLabel = "FILE",
              description = "or a shipped pack: kubernetes-production, databases, change-freeze")
          String source,
      @Option(
              names = {"-n", "--dry-run"},
              description = "check and show, but import nothing")
          boolean dryRun) {
    PackFolder.Import plan =
        folder().examine(source, console.folder(), console.settings().policy());
    console.line(plan.name() + (plan.tightens().isEmpty() ? " adds no new rule." : " tightens:"));
    plan.tightens().forEach(rule -> console.line("  + " + rule));
    if (!plan.drops().isEmpty()) {
      console.line("Unlike the pack that it replaces, it does not hold:");
      plan.drops().forEach(rule -> console.line("  - " + rule));
      console.line("A running server drops those after a key press there.");
    }
    if (dryRun) {
      console.line("Nothing was imported.");
    } else {
      plan.save();
      console.changed("pack import " + plan.name());
      console.line("Imported to " + plan.target());
    }
    return 0;
  }

  @Command(
      name = "export",
      description = "Prints a pack, or writes it to a new file.",
      footer = {"", "Example:", "  gatemux pack export team team.toml"})
  int export(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(arity = "0..1", paramLabel = "FILE") @Nullable String file) {
    PackFile pack = folder().find(name).orElse(null);
    if (pack == null) {
      return missing(name);
    }
    if (file == null || file.equals("-")) {
      return console.print(pack.text());
    }
    pack.export(console.folder().resolve(file));
    console.line("Exported " + pack.pack().name() + " to " + file);
    return 0;
  }

  @Command(
      name = "remove",
      description = "Deletes one of your packs.",
      footer = {"", "Example:", "  gatemux pack remove team"})
  int remove(@Parameters(paramLabel = "NAME") String name) {
    Path file = folder().ownFile(name).orElse(null);
    if (file == null) {
      return missing(name);
    }
    folder().delete(file);
    console.changed("pack remove " + name);
    console.line("Removed " + name + ". " + LATER);
    return 0;
  }

  @Command(
      name = "new",
      description = "Makes a pack with no rules yet.",
      footer = {"", "Example:", "  gatemux pack new team --floor work"})
  int create(
      @Parameters(paramLabel = "NAME") String name,
      @Option(
              names = "--floor",
              paramLabel = "F",
              defaultValue = "personal",
              description = "the least profile: work, production or locked-down")
          String floor,
      @Option(names = "--force", description = "deny blocks under Personal too") boolean force,
      @Option(names = "--description", paramLabel = "TEXT", defaultValue = "") String description) {
    Profile least = Words.parse(Profile.values(), floor, "a profile");
    Path file = folder().create(name, description, least, force);
    console.changed("pack new " + name);
    console.line("Made " + file);
    return 0;
  }

  @Command(
      name = "add-rule",
      description = "Adds an ask or deny pattern to one of your packs.",
      footer = {
        "",
        "Example:",
        "  gatemux pack add-rule team deny 'helm uninstall' --reason 'use the pipeline'"
      })
  int addRule(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(paramLabel = "ask|deny") String kind,
      @Parameters(paramLabel = "PATTERN", arity = "1..*", description = "words, a glob or re:REGEX")
          List<String> words,
      @Option(names = "--reason", paramLabel = "TEXT", defaultValue = "", description = "why")
          String reason,
      @Option(names = "--host", paramLabel = "GLOB", defaultValue = "", description = "only there")
          String host,
      @Option(names = "--example", paramLabel = "LINE", description = "one that it must match")
          @Nullable List<String> examples,
      @Option(names = "--look-alike", paramLabel = "LINE", description = "one that it must not")
          @Nullable List<String> lookAlikes) {
    WrittenRule rule =
        new WrittenRule(
            Words.parse(WrittenRule.Kind.values(), kind, "a kind of rule"),
            String.join(" ", words).strip(),
            reason.strip(),
            host.strip(),
            requireNonNullElse(examples, List.of()),
            requireNonNullElse(lookAlikes, List.of()));
    return edit(
        name,
        pack -> {
          boolean changed = pack.put(rule);
          if (changed) {
            console.changed("pack add-rule " + name + " " + rule.title());
          }
          console.line((changed ? "Saved: " : "Already there: ") + rule.title());
          return 0;
        });
  }

  @Command(
      name = "remove-rule",
      description = "Removes a pattern from one of your packs.",
      footer = {"", "Example:", "  gatemux pack remove-rule team 'helm uninstall'"})
  int removeRule(
      @Parameters(paramLabel = "NAME") String name,
      @Parameters(
              paramLabel = "PATTERN",
              arity = "1..*",
              description = "from both lists, unless ask or deny stands before it")
          List<String> words) {
    Optional<WrittenRule.Kind> kind =
        Words.find(WrittenRule.Kind.values(), words.getFirst()).filter(_ -> words.size() > 1);
    String pattern = String.join(" ", words.subList(kind.isPresent() ? 1 : 0, words.size()));
    String quoted = "\"" + pattern + "\"";
    return edit(
        name,
        pack -> {
          if (!pack.remove(
              rule -> rule.hasPattern(pattern) && kind.orElse(rule.kind()) == rule.kind())) {
            console.complain(name + " has no such rule; see gatemux pack export " + name);
            return Cli.NOT_FOUND;
          }
          console.changed("pack remove-rule " + name + " " + quoted);
          console.line("Removed " + quoted + ". " + LATER);
          return 0;
        });
  }

  private int edit(String name, ToIntFunction<PackFile> change) {
    return folder()
        .find(name)
        .filter(folder()::isOwn)
        .map(change::applyAsInt)
        .orElseGet(() -> missing(name));
  }

  private int missing(String name) {
    console.complain(
        folder()
            .find(name)
            .map(pack -> pack.pack().file())
            .filter(file -> file.startsWith(console.folders().system()))
            .map(file -> name + " is not yours but the administrator's, in " + file)
            .orElse("you have no pack named " + name + "; see gatemux pack list"));
    return Cli.NOT_FOUND;
  }

  private PackFolder folder() {
    return new PackFolder(console.folders());
  }
}
