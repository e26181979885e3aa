package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.options.OptionTable;
import dev.gatemux.gate.options.Style;
import dev.gatemux.gate.options.Syntax;
import dev.gatemux.gate.risk.AskKind;
import dev.gatemux.gate.risk.NeverGroup;
import dev.gatemux.gate.risk.Tier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads one family's file. Anything that it does not understand is an error that says where.
 *
 * <p>A line needs few of a family's tools and rules, so each is built when it is first asked for.
 */
final class FamilyFile {
  private static final String FORMAT = "1";

  /** A tool, which stays a table until it is needed. */
  private static final class Listed {
    final Table table;
    final List<String> names;
    @Nullable Tool tool;

    Listed(Table table) {
      this.table = table;
      this.names = Notation.words(table.required("names"));
    }
  }

  private final String name;
  private final Map<String, String> sets = new HashMap<>();
  private final Map<String, Rule> rules = new LinkedHashMap<>();
  private final List<Listed> tools = new ArrayList<>();
  private final List<Table> sharedRules = new ArrayList<>();
  private final String title;
  private String place = "the top";

  FamilyFile(String name, String text) {
    this.name = name;
    try {
      Table table = Table.read(text);
      if (!table.required("format").equals(FORMAT)) {
        throw new IllegalArgumentException("only format " + FORMAT + " is known");
      }
      title = table.required("title");
      Table named = table.table("sets");
      named.keys().forEach(key -> sets.put(key, named.text(key)));
      table.tables("tool").forEach(tool -> tools.add(new Listed(tool)));
      sharedRules.addAll(table.tables("rule"));
      table.finish();
    } catch (IllegalArgumentException e) {
      throw located(e);
    }
  }

  /** Builds all of a file. */
  static Family read(String name, String text) {
    FamilyFile file = new FamilyFile(name, text);
    file.sharedRules.forEach(file::buildShared);
    return new Family(name, file.title, file.tools.stream().map(file::built).toList(), file.rules);
  }

  synchronized List<Tool> tools(String wanted) {
    List<Tool> found = new ArrayList<>();
    for (Listed listed : tools) {
      for (String known : listed.names) {
        if (known.equalsIgnoreCase(wanted)) {
          found.add(built(listed));
          break;
        }
      }
    }
    return found;
  }

  /** By its full id, which has to start with this family's name. */
  synchronized @Nullable Rule rule(String id) {
    if (!rules.containsKey(id)) {
      List<String> own = List.of(id.substring(name.length() + 1));
      for (Table shared : sharedRules) {
        if (shared.peek("id", String.class).equals(own)) {
          buildShared(shared);
        }
      }
      for (Listed listed : tools) {
        for (Table rule : listed.table.peek("rule", Table.class)) {
          if (rule.peek("id", String.class).equals(own)) {
            built(listed);
          }
        }
      }
    }
    return rules.get(id);
  }

  private void buildShared(Table rule) {
    try {
      rule(rule, Style.PLAIN);
    } catch (IllegalArgumentException e) {
      throw located(e);
    }
  }

  private Tool built(Listed listed) {
    try {
      if (listed.tool == null) {
        listed.tool = tool(listed.names, listed.table);
      }
      return listed.tool;
    } catch (IllegalArgumentException e) {
      throw located(e);
    }
  }

  private IllegalStateException located(IllegalArgumentException e) {
    return new IllegalStateException(name + ".toml, at " + place + ": " + e.getMessage(), e);
  }

  private Tool tool(List<String> names, Table table) {
    Style style = table.choice("style", Style.PLAIN);
    Notation notation = new Notation(sets, style, table.flag("ignore-case"));
    List<Tool.Trigger> triggers = new ArrayList<>();
    for (Table rule : table.tables("rule")) {
      place = "a rule of " + names.getFirst();
      triggers.add(new Tool.Trigger(conditions(rule, notation), rule(rule, style).id(), null));
    }
    place = "tool " + names.getFirst();
    Table raises = table.table("raises");
    for (String id : raises.keys()) {
      Forms forms = notation.forms(raises.texts(id), List.of());
      triggers.add(new Tool.Trigger(forms, fullId(id), null));
    }
    for (Table raise : table.tables("raise")) {
      String id = fullId(raise.required("rule"));
      triggers.add(new Tool.Trigger(conditions(raise, notation), id, safer(raise, style)));
      raise.finish();
    }
    List<Runs> runs = table.tables("runs").stream().map(each -> runs(each, notation)).toList();
    List<Tool.DryRun> dryRuns =
        table.tables("preview").stream().map(each -> dryRun(each, notation)).toList();
    List<String> harmlessForms = new ArrayList<>(table.texts("help"));
    harmlessForms.addAll(table.texts("dry-run"));
    harmlessForms.addAll(style.onWindows() ? List.of("-\\?") : List.of("--help", "--version $"));
    Forms harmless = notation.forms(harmlessForms, List.of());
    Forms safe = notation.forms(table.texts("safe"), List.of());
    Forms caution = notation.forms(table.texts("caution"), List.of());
    Tool tool =
        new Tool(
            names,
            syntax(table, notation),
            table.text("code"),
            harmless,
            safe,
            caution,
            table.choice("otherwise", Tool.Otherwise.CAUTION),
            triggers,
            runs,
            dryRuns,
            effects(table, style),
            table.texts("safe-examples"),
            table.texts("caution-examples"));
    table.finish();
    return tool;
  }

  /** Comes after the forms, because an option that only a form names is declared by it. */
  private static Syntax syntax(Table table, Notation notation) {
    Style style = notation.style();
    List<String> declared = new ArrayList<>(notation.mentioned());
    declared.addAll(Notation.words(table.text("options")));
    List<Syntax.Scoped> tables = new ArrayList<>();
    tables.add(new Syntax.Scoped(List.of(), new OptionTable(declared, style)));
    Table after = table.table("options-after");
    for (String verbs : after.keys()) {
      tables.add(
          new Syntax.Scoped(
              Notation.words(verbs).stream().map(notation::operand).toList(),
              new OptionTable(Notation.words(after.text(verbs)), style)));
    }
    return new Syntax(style, tables, table.flag("ordered"));
  }

  private String fullId(String id) {
    return id.contains(".") ? id : name + "." + id;
  }

  private static @Nullable Template safer(Table table, Style style) {
    return table.has("safer") ? new Template(table.text("safer"), style) : null;
  }

  private static Forms conditions(Table table, Notation notation) {
    List<String> when = table.has("when") ? table.texts("when") : List.of("");
    return notation.forms(when, table.texts("unless"));
  }

  private Rule rule(Table table, Style style) {
    String id = name + "." + table.required("id");
    place = "rule " + id;
    Rule rule =
        new Rule(
            id,
            Table.constant(Tier.class, table.required("tier")),
            table.required("reason"),
            table.required("explanation"),
            table.has("never") ? Table.constant(NeverGroup.class, table.text("never")) : null,
            table.has("ask") ? Table.constant(AskKind.class, table.text("ask")) : null,
            effects(table, style),
            safer(table, style),
            table.texts("examples"),
            table.texts("not"));
    table.finish();
    if (rule.never() != null && rule.tier() != Tier.IRREVERSIBLE) {
      throw new IllegalArgumentException("what is never allowed is irreversible");
    }
    if (rules.put(id, rule) != null) {
      throw new IllegalArgumentException("this id is used twice");
    }
    return rule;
  }

  private static List<PathEffect> effects(Table table, Style style) {
    List<PathEffect> effects = new ArrayList<>();
    for (String effect : table.texts("effects")) {
      String action = Notation.words(effect).getFirst();
      effects.add(
          new PathEffect(
              Table.constant(PathEffect.Action.class, action),
              new Selector(effect.substring(action.length()), style)));
    }
    return effects;
  }

  private static Tool.DryRun dryRun(Table table, Notation notation) {
    Tool.DryRun dryRun =
        new Tool.DryRun(
            Notation.words(table.text("names")),
            conditions(table, notation),
            new Template(table.required("command"), notation.style()));
    table.finish();
    return dryRun;
  }

  private static Runs runs(Table table, Notation notation) {
    Style style = notation.style();
    Runs runs =
        new Runs(
            conditions(table, notation),
            new Selector(table.text("command"), style),
            new Selector(table.text("line"), style),
            new Selector(table.text("script"), style),
            new Selector(table.text("file"), style),
            table.flag("stdin"),
            table.has("language") ? table.text("language") : Runs.SHELL,
            table.choice("where", Runs.Where.HERE),
            new Selector(table.text("host"), style),
            new Selector(table.text("folder"), style),
            table.flag("elevated"),
            table.choice("tier", Tier.SAFE));
    table.finish();
    return runs;
  }
}
