package dev.gatemux.gate.reading;

import java.util.List;

/** Where a {@link Reader} says what its text would do. Spans and hosts are filled in for it. */
public interface Report {
  /** Triggers a catalogue rule by its full id, such as {@code sql.drop-table}. */
  void rule(String id);

  /** The same, naming what it concerns, such as the table. */
  void rule(String id, String subject);

  /** A change that loses no data, or something not known to be read-only. */
  void routine();

  /** Hands on text in another language; {@code sh} is the shell's. */
  void script(String language, String text);

  /** Hands on the text of a file, as psql's {@code \i} does. */
  void file(String language, String path);

  /** Hands on a command that is run without a shell. */
  void command(List<String> argv);

  /** A path, which may hold wildcards, start with {@code ~} or be a Windows one, is deleted. */
  void deletes(String path, boolean recursive);

  void overwrites(String path);

  void reads(String path);

  void uploads(String path);

  /** The text could not be read; a person will be asked. */
  void doubt(String why);
}
