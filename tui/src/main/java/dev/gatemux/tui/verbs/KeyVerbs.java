package dev.gatemux.tui.verbs;

import java.util.List;

/** Verbs about key bindings. */
final class KeyVerbs {
  private KeyVerbs() {}

  static List<Verb> all() {
    return List.of(new Verb("list-keys lsk", "[-N]", "List the key bindings", KeyVerbs::list));
  }

  private static void list(Call call) {
    Viewer viewer = call.run().viewer();
    if (call.has('N') && viewer != null) {
      viewer.open(Viewer.Panel.KEYS);
      return;
    }
    for (Binding binding : call.server().keys().table(KeyTables.PREFIX).values()) {
      call.print(binding.key() + " " + binding.description());
    }
  }
}
