package dev.gatemux.gate.preview;

import dev.gatemux.gate.risk.Effect;
import org.jspecify.annotations.Nullable;

/** What happens to the files of one sentence in a summary. */
enum Action {
  DELETE("delete", "Deletes", true),
  OVERWRITE("replace", "Overwrites", true),
  EDIT("edit", "Edits", true),
  MOVE("move", "Moves", false),
  CHANGE("change", "Changes the mode or owner of", false);

  final String word;
  final String verb;

  /** Whether content goes, so that it matters what git holds. */
  final boolean loses;

  Action(String word, String verb, boolean loses) {
    this.word = word;
    this.verb = verb;
    this.loses = loses;
  }

  /** Null for an effect that changes no file of this machine. */
  static @Nullable Action of(Effect effect) {
    if (effect.target().host() != null) {
      return null;
    }
    return switch (effect) {
      case Effect.Deletes _, Effect.Mirrors _ -> DELETE;
      case Effect.Overwrites _ -> OVERWRITE;
      case Effect.Writes _ -> EDIT;
      case Effect.Moves _ -> MOVE;
      case Effect.ChangesMode _ -> CHANGE;
      case Effect.Reads _, Effect.Uploads _ -> null;
    };
  }
}
