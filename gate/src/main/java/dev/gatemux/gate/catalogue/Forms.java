package dev.gatemux.gate.catalogue;

import dev.gatemux.gate.options.Arguments;
import java.util.List;

/** Forms of which one must match, and forms of which none may. */
public final class Forms {
  private final List<Form> when;
  private final List<Form> unless;

  Forms(List<Form> when, List<Form> unless) {
    this.when = when;
    this.unless = unless;
  }

  public boolean match(Arguments arguments) {
    return named(arguments) >= 0;
  }

  /** How many operands the first matching form names, or -1. */
  public int named(Arguments arguments) {
    for (Form form : when) {
      int named = form.match(arguments);
      if (named != Form.NO_MATCH) {
        return excepted(arguments) ? Form.NO_MATCH : named;
      }
    }
    return Form.NO_MATCH;
  }

  /** The same by verbs alone, for a wrapper whose own options have not been cut out yet. */
  public int namedByVerbs(Arguments arguments) {
    for (Form form : when) {
      int named = form.matchPath(arguments);
      if (named != Form.NO_MATCH) {
        return named;
      }
    }
    return Form.NO_MATCH;
  }

  private boolean excepted(Arguments arguments) {
    for (Form form : unless) {
      if (form.match(arguments) != Form.NO_MATCH) {
        return true;
      }
    }
    return false;
  }
}
