package dev.gatemux.gate.languages.windows;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.gatemux.gate.languages.windows.PowerShellLexer.Kind;
import dev.gatemux.gate.languages.windows.PowerShellLexer.Token;
import dev.gatemux.gate.reading.Reader;
import dev.gatemux.gate.reading.Report;
import java.util.Base64;
import java.util.List;
import java.util.Set;

/** Splits PowerShell into commands, with aliases resolved, which the catalogue then judges. */
public final class PowerShellReader implements Reader {
  private static final Set<String> VERBS =
      Set.of(
          "Add", "Clear", "Disable", "Enable", "ForEach", "Format", "Get", "Invoke", "New",
          "Remove", "Restart", "Select", "Set", "Start", "Stop", "Test", "Where", "Write");

  /** Whether a cmdlet or a .NET call stands outside quotes, where a command could start. */
  public static boolean recognises(String line) {
    Kind before = Kind.END;
    for (Token token : PowerShellLexer.read(line)) {
      String text = token.text().stripLeading();
      int dash = text.indexOf('-');
      boolean cmdlet =
          dash > 0
              && VERBS.contains(text.substring(0, dash))
              && dash + 1 < text.length()
              && Character.isUpperCase(text.charAt(dash + 1));
      boolean starts = token.kind() == Kind.WORD && (before == Kind.END || before == Kind.PIPE);
      if ((cmdlet && (starts || token.kind() == Kind.GROUP))
          || (starts && text.startsWith("[") && text.contains("]::"))) {
        return true;
      }
      before = token.text().equals("=") ? Kind.END : token.kind();
    }
    return false;
  }

  /** Reads the value of {@code -EncodedCommand}. */
  static void readEncoded(String base64, Report report) {
    try {
      report.script("powershell", new String(Base64.getDecoder().decode(base64), UTF_16LE));
    } catch (IllegalArgumentException notBase64) {
      report.doubt("PowerShell's encoded command cannot be decoded");
    }
  }

  @Override
  public void read(String text, Report report) {
    Pipelines pipelines = new Pipelines(report);
    List<Token> tokens = PowerShellLexer.read(text);
    int from = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Kind kind = tokens.get(i).kind();
      if (kind == Kind.END || kind == Kind.PIPE) {
        pipelines.stage(tokens.subList(from, i), kind == Kind.PIPE);
        from = i + 1;
      }
    }
  }
}
