package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.reading.Report;
import java.util.List;

/** Takes what another language's reader finds, as the work of the command that carried the text. */
record CallReport(Call call) implements Report {
  @Override
  public void rule(String id) {
    call.finding(id);
  }

  @Override
  public void rule(String id, String subject) {
    call.finding(id, subject);
  }

  @Override
  public void routine() {
    call.routine();
  }

  @Override
  public void script(String language, String text) {
    Scripts.text(call, language, call.word(text));
  }

  @Override
  public void file(String language, String path) {
    Scripts.file(call, language, path(path));
  }

  @Override
  public void command(List<String> argv) {
    call.runBuilt(argv.stream().map(call::word).toList());
  }

  @Override
  public void deletes(String path, boolean recursive) {
    Deleting.paths(call, List.of(path(path)), recursive, "");
  }

  @Override
  public void overwrites(String path) {
    Writing.overwrite(call, path(path), Content.UNKNOWN);
  }

  @Override
  public void reads(String path) {
    Reading.content(call, List.of(path(path)));
  }

  @Override
  public void uploads(String path) {
    Uploading.files(call, List.of(path(path)), _ -> false);
  }

  @Override
  public void doubt(String why) {
    if (!call.site().text().inFile()) {
      call.ledger().doubt(why);
    }
  }

  private Arg path(String path) {
    String expanded = PathText.startsAtHome(path) ? call.scope().home() + path.substring(1) : path;
    return call.word(expanded).pattern(expanded);
  }
}
