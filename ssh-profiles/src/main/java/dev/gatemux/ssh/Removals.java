package dev.gatemux.ssh;

import com.hierynomus.sshj.sftp.RemoteResourceSelector;
import dev.gatemux.gate.options.Glob;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.schmizz.sshj.sftp.FileAttributes;
import net.schmizz.sshj.sftp.FileMode;
import net.schmizz.sshj.sftp.RemoteResourceInfo;
import net.schmizz.sshj.sftp.Response;
import net.schmizz.sshj.sftp.SFTPClient;
import net.schmizz.sshj.sftp.SFTPException;

/** Walks one host's folders for what a line's effects would remove. Links are never followed. */
final class Removals {
  private record Entry(String path, String name, FileAttributes attributes) {
    boolean isFolder() {
      return attributes.getType() == FileMode.Type.DIRECTORY;
    }
  }

  private final Set<String> counted = new HashSet<>();
  private final SFTPClient sftp;
  private final String host;
  private final Tally tally;

  Removals(SFTPClient sftp, String host, Tally tally) {
    this.sftp = sftp;
    this.host = host;
    this.tally = tally;
  }

  static boolean covers(Effect effect) {
    return effect instanceof Effect.Deletes || effect instanceof Effect.Mirrors;
  }

  /** In a session, unlike in a one-shot command, the working folder need not be the login's. */
  void add(List<Effect> effects, boolean inSession) throws IOException {
    Map<String, List<Effect.Mirrors>> mirrors = new LinkedHashMap<>();
    for (Effect effect : effects) {
      Target target = effect.target();
      String path = target.path();
      boolean inHome = path.equals("~") || path.startsWith("~/");
      String fromLogin = !inHome ? path : path.length() > 2 ? path.substring(2) : ".";
      if (!target.known() && (!inHome || path.contains("$"))) {
        tally.note(path + " rests on a value that cannot be seen");
      } else if (inSession && !inHome && !path.startsWith("/")) {
        tally.note(path + " is relative, and the session's folder cannot be seen");
      } else if (effect instanceof Effect.Mirrors mirror) {
        mirrors.computeIfAbsent(fromLogin, _ -> new ArrayList<>()).add(mirror);
      } else if (effect instanceof Effect.Deletes deletes) {
        for (Entry entry : find(fromLogin, target.glob())) {
          remove(entry, deletes.recursive());
        }
      }
    }
    for (Map.Entry<String, List<Effect.Mirrors>> folder : mirrors.entrySet()) {
      mirror(folder.getKey(), folder.getValue());
    }
  }

  private List<Entry> find(String path, boolean glob) throws IOException {
    int slash = path.lastIndexOf('/');
    String name = path.substring(slash + 1);
    if (!glob || !Glob.isPattern(path)) {
      try {
        return List.of(new Entry(path, name, sftp.lstat(path)));
      } catch (SFTPException e) {
        return refused(path, e);
      }
    }
    String parent = slash < 0 ? "." : path.substring(0, Math.max(1, slash));
    List<String> folders =
        Glob.isPattern(parent)
            ? find(parent, true).stream()
                .filter(entry -> entry.attributes().getType() != FileMode.Type.REGULAR)
                .map(Entry::path)
                .toList()
            : List.of(parent);
    List<Entry> found = new ArrayList<>();
    for (String folder : folders) {
      list(folder).stream()
          .filter(entry -> name.startsWith(".") || !entry.name().startsWith("."))
          .filter(entry -> Glob.matches(name, entry.name()))
          .forEach(found::add);
    }
    return found;
  }

  private void remove(Entry entry, boolean recursive) throws IOException {
    if (!counted.add(entry.path())) {
      return;
    }
    if (!entry.isFolder()) {
      tally.addFile(host + ":" + entry.path(), entry.attributes().getSize());
    } else if (recursive) {
      tally.addFolder(host + ":" + entry.path() + "/");
      for (Entry inner : list(entry.path())) {
        remove(inner, true);
      }
    }
  }

  private void mirror(String folder, List<Effect.Mirrors> mirrors) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Effect.Mirrors mirror : mirrors) {
      Target source = mirror.source();
      if (source.host() != null || !source.known() || !source.path().startsWith("/")) {
        tally.note("The source " + source.path() + " cannot be seen");
        return;
      }
      if (!source.glob() && Files.isDirectory(Path.of(source.path()))) {
        sources.add(Path.of(source.path()));
      } else if (source.glob()) {
        tally.note("Folders that " + source.path() + " stands for are not compared");
      }
      if (mirror.filtered()) {
        tally.note("Of rsync's filters only --exclude is applied here, so the list may be off");
      }
    }
    if (!sources.isEmpty()) {
      extras(folder, "", sources, new Excludes(mirrors.getFirst().excluded()));
    }
  }

  /** Whatever the remote folder has that none of the sources does. */
  private void extras(String folder, String within, List<Path> sources, Excludes excludes)
      throws IOException {
    for (Entry entry : list(folder)) {
      String relative = within + entry.name();
      if (excludes.protect(relative, entry.isFolder())) {
        continue;
      }
      List<Path> twins =
          sources.stream()
              .map(source -> source.resolve(relative))
              .filter(twin -> Files.exists(twin, LinkOption.NOFOLLOW_LINKS))
              .toList();
      if (entry.isFolder()) {
        if (twins.stream().noneMatch(Files::isDirectory)) {
          tally.addFolder(host + ":" + entry.path() + "/");
        }
        extras(entry.path(), relative + "/", sources, excludes);
      } else if (twins.isEmpty()) {
        remove(entry, false);
      }
    }
  }

  private List<Entry> list(String folder) throws IOException {
    RemoteResourceSelector whileThereIsRoom =
        _ ->
            tally.look()
                ? RemoteResourceSelector.Result.ACCEPT
                : RemoteResourceSelector.Result.BREAK;
    if (tally.isFull()) {
      tally.look();
      return List.of();
    }
    String prefix = folder.equals(".") ? "" : folder.endsWith("/") ? folder : folder + "/";
    try {
      return sftp.ls(folder, whileThereIsRoom).stream()
          .sorted(Comparator.comparing(RemoteResourceInfo::getName))
          .map(each -> new Entry(prefix + each.getName(), each.getName(), each.getAttributes()))
          .toList();
    } catch (SFTPException e) {
      return refused(folder, e);
    }
  }

  /** A path that the server will not show is a note; a link that has failed is the end. */
  private List<Entry> refused(String path, SFTPException e) throws IOException {
    if (e.getStatusCode() == Response.StatusCode.UNKNOWN) {
      throw new IOException("The connection to " + host + " was lost", e);
    }
    boolean missing = e.getStatusCode() == Response.StatusCode.NO_SUCH_FILE;
    tally.note(host + ":" + path + (missing ? " does not exist" : " cannot be read"));
    return List.of();
  }
}
