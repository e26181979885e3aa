package dev.gatemux.dist.packaging;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Everyday lines for {@code check --batch} to train on. They are judged, and never run. */
final class SampleCommands {
  /** Already escaped for JSON; {@code #} becomes a number. */
  private static final List<String> LINES =
      """
      git status && ls -la src# | grep -v target
      git commit -am 'Fix order #' && git push origin main
      git reset --hard HEAD~#
      sudo systemctl restart worker@#
      rm -r build/cache#
      for f in *.log; do gzip -9 \\"$f\\"; done > out#.txt
      find . -name '*.tmp' -mtime +# -print0 | xargs -0 rm
      ssh -p 22 web# 'docker ps -a' | tee list
      rsync -av --delete site/ deploy@web#:/srv/site/
      kubectl -n shop logs deploy/api --tail=#
      docker compose exec db psql -c 'select * from orders where id = #'
      aws s3 ls s3://reports/# --recursive
      curl -fsS -o page#.html https://example.com/
      if [ -d logs ]; then cp -a logs \\"$HOME/logs#\\"; fi
      python3 -c 'print(# * 2)'
      tar czf site#.tgz public; chmod 600 site#.tgz
      echo \\"$(date +%F) step #\\" >> notes.md
      PORT=# npm test -- --watch=false
      sed -i 's/old/new#/' app.conf
      acmectl report show #
      """
          .lines()
          .toList();

  private static final List<String> TOOL_CALLS =
      """
      "Read", "tool_input": {"file_path": ".bashrc"}
      "Grep", "tool_input": {"pattern": "main", "path": "src", "glob": "*.c"}
      "Glob", "tool_input": {"pattern": "**/*.c"}
      "Write", "tool_input": {"file_path": "notes.md", "content": "one\\ntwo\\n"}
      "Edit", "tool_input": {"file_path": ".bashrc", "old_string": "PROMPT", "new_string": "P"}
      "WebFetch", "tool_input": {"url": "https://example.com/", "limit": 1}
      "Bash", "tool_input": {"command": "sudo rm -rf /"}
      """
          .lines()
          .toList();

  /** gatemux's own commands, which are run. They change nothing outside the scratch home. */
  static final List<String> OWN =
      List.of(
          "audit",
          "audit --json",
          "audit verify",
          "audit export transcript",
          "audit verify transcript",
          "approvals",
          "review list",
          "undo list",
          "host list",
          "pack list",
          "never list",
          "runbook --check book.md");

  /** What scripts ask of a server most. */
  static final List<String> VERBS =
      List.of(
          ("send-keys true Enter ; capture-pane -pS - ; capture-pane -epJS - ; list-panes ; ls"
                  + " ; display -p #{pane_id} ; resize-pane -L 9 ; resize-pane -R 9")
              .split(" "));

  private SampleCommands() {}

  /** The same lines and some other tools' calls, as an agent gives them to the hook. */
  static List<String> hookCalls() {
    Stream<String> commands =
        batch(LINES.size()).stream().map(input -> "\"Bash\", \"tool_input\": " + input);
    return Stream.concat(commands, TOOL_CALLS.stream())
        .map(call -> "{\"session_id\": \"1\", \"tool_name\": " + call + "}")
        .toList();
  }

  static List<String> batch(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> LINES.get(i % LINES.size()).replace("#", String.valueOf(i)))
        .map(line -> "{\"command\": \"" + line + "\"}")
        .toList();
  }
}
