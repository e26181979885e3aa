package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Option;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One shape of a command: a path of verbs, and tests on its options and other operands. */
record Form(List<Step> path, List<Test> tests, boolean ignoreCase) {
  static final int NO_MATCH = -1;

  sealed interface Step {}

  record Next(Choice choice) implements Step {}

  record Skip() implements Step {}

  record End() implements Step {}

  sealed interface Test {}

  record HasOperand(Choice choice, boolean wanted) implements Test {}

  record HasOption(Choice names, @Nullable Choice values, boolean wanted) implements Test {}

  /** How many operands the path names, or {@link #NO_MATCH}. */
  int match(Arguments arguments) {
    int named = matchPath(arguments);
    if (named != NO_MATCH) {
      for (Test test : tests) {
        if (!holds(test, arguments)) {
          return NO_MATCH;
        }
      }
    }
    return named;
  }

  int matchPath(Arguments arguments) {
    return follow(0, arguments.operands(), 0);
  }

  private int follow(int step, List<Arg> operands, int at) {
    if (step == path.size()) {
      return at;
    }
    return switch (path.get(step)) {
      case Next(Choice choice) ->
          at < operands.size() && choice.matches(folded(operands.get(at)))
              ? follow(step + 1, operands, at + 1)
              : NO_MATCH;
      case End _ -> at == operands.size() ? at : NO_MATCH;
      case Skip _ -> {
        int named = NO_MATCH;
        for (int from = at; from <= operands.size() && named == NO_MATCH; from++) {
          named = follow(step + 1, operands, from);
        }
        yield named;
      }
    };
  }

  private boolean holds(Test test, Arguments arguments) {
    return switch (test) {
      case HasOperand(Choice choice, boolean wanted) -> hasOperand(choice, arguments) == wanted;
      case HasOption option -> hasOption(option, arguments) == option.wanted();
    };
  }

  private boolean hasOperand(Choice choice, Arguments arguments) {
    for (Arg operand : arguments.operands()) {
      if (choice.matches(folded(operand))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasOption(HasOption test, Arguments arguments) {
    Choice values = test.values();
    for (Option option : arguments.options()) {
      Arg value = option.value();
      if (option.named(test.names())
          && (values == null
              || (value != null && values.matches(value.text().toLowerCase(Locale.ROOT))))) {
        return true;
      }
    }
    return false;
  }

  private String folded(Arg operand) {
    return ignoreCase ? operand.text().toLowerCase(Locale.ROOT) : operand.text();
  }
}
