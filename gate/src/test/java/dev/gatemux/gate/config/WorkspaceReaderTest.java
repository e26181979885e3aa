package dev.gatemux.gate.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceReaderTest {
  @TempDir Path home;

  private Workspace read(String toml) throws IOException {
    Path file = Files.writeString(home.resolve("w.toml"), toml);
    return new WorkspaceReader(home, (_, _) -> {}, false).read(file, home);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          version = 2                                          | 1: version: expected 1
          name = 'a'                                           | window: a workspace needs
          floor = 'high'/[[window]]                            | 1: floor:
          [[window]]/floor = 'work'                            | 2: floor: unknown key
          [[window]]/folder = 'absent'                         | 2: folder:
          [[window.pane]]/run = 'ls'                           | 1: window.pane: unknown key
          [[window]]/panes = 'ls'                              | 2: panes: expected a list
          [[window]]/panes = ["ls\\\\nls"]                     | 2: panes: expected one line
          [[window]]/panes = ['ls']/[[window.pane]]            | 2: panes: give this or
          [[window]]/[[window.pane]]/host = '-oProxyCommand=x' | 3: host: expected a host
          [[window]]/[[window.pane]]/host = 'a; ls'            | 3: host: expected a host
          [[window]]/[[window.pane]]/split = 'up'              | 3: split:
          [[window]]/[[window.pane]]/size = 30                 | 3: size: needs a split
          [[window]]/[[window.pane]]/run = 'a'/type = 'b'      | 4: type: cannot go with
          [[window]]/layout = 'tiled'/panes = [{split='right'}]| 2: layout: give the window
          """)
  void namesTheLineAndKeyOfAMistake(String toml, String complaint) {
    assertThatThrownBy(() -> read(toml.replace('/', '\n').replace("\\\\", "\\")))
        .isInstanceOf(ConfigException.class)
        .hasMessageContaining("w.toml:")
        .hasMessageContaining(complaint);
  }

  @Test
  void readsWhatWasWritten() throws IOException {
    Files.createDirectories(home.resolve("src/~/\"é\""));
    Workspace workspace =
        read(
            """
            name = "shop"
            folder = "~/src"
            floor = "locked-down"
            [[window]]
            index = 3
            [[window.pane]]
            folder = './~/"é"'
            run = 'grep "a\\b" x'
            [[window]]
            focus = true
            panes = [{ host = "me@db", title = "db" }, { folder = "~", type = "ls", focus = true }]
            """);
    assertThat(workspace.windows()).extracting(w -> w.panes().size()).containsExactly(1, 2);

    Path copy = home.resolve("copy.toml");
    WorkspaceWriter.save(workspace, home, copy, false);

    assertThat(read(Files.readString(copy))).isEqualTo(workspace);
    assertThatThrownBy(() -> WorkspaceWriter.save(workspace, home, copy, false))
        .isInstanceOf(FileAlreadyExistsException.class);
  }
}
