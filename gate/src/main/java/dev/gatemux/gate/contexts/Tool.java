package dev.gatemux.gate.contexts;

import java.util.List;
import java.util.Optional;

/** How one family of tools chooses its context. */
interface Tool {
  /** Whether the command acts on a context of this kind. Changing local settings does not. */
  boolean acts(Use use);

  /** The contexts that its arguments name. */
  List<String> named(Use use);

  /** The context that variables and files give it otherwise. */
  Optional<String> current(Use use);

  /** The context that it selects for later commands, if that is what it does. */
  Optional<String> switchesTo(Use use);
}
