package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Catalogue;
import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.options.Option;
import dev.gatemux.gate.shell.Dialect;
import dev.gatemux.gate.shell.Quoting;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command lines of ssh, autossh and mosh: the destination, and what is handed to it. */
final class Ssh {
  private Ssh() {}

  /** Options may follow the destination, but the second operand starts the remote command. */
  static Content ssh(Call call, Arguments all) {
    if (all.operands().isEmpty()) {
      return Content.UNKNOWN;
    }
    List<Arg> command = all.wordsFrom(1);
    int end = all.words().size() - command.size();
    Arguments own =
        new Arguments(
            all.words().subList(0, end),
            all.options().stream().filter(option -> option.first() < end).toList(),
            all.operands().subList(0, 1),
            all.positions().subList(0, 1),
            -1,
            false);
    if (own.has("-G") || own.has("-O") || own.has("-Q")) {
      return Content.UNKNOWN;
    }
    Destination destination = destination(own.operands().getFirst().text(), own);
    for (String key : List.of("ProxyCommand", "LocalCommand")) {
      Arg local = setting(own, key);
      if (local != null && !local.is("none") && !local.text().contains("%h")) {
        Scripts.text(call.fed(Call.KEYBOARD), Runs.SHELL, local);
      }
    }
    Call local = own.has("-n") || own.has("-f") ? call.fed(Call.KEYBOARD) : call;
    Call remote = local.onHost(destination, true);
    Arg script = command.isEmpty() ? setting(own, "RemoteCommand") : script(call, command);
    if (own.has("-N") || own.has("-W")) {
      return Content.UNKNOWN;
    }
    if (script == null || script.is("none")) {
      return Shells.interactive(remote, Runs.SHELL);
    }
    Uploading.content(local, Outputs.mixed(local.stdin(), script.content()));
    if (own.has("-t") || isMosh(call)) {
      call.ledger().logsIn(destination.host());
    }
    Content output = Scripts.text(remote, Runs.SHELL, script);
    return new Content(output.text(), output.fetched(), List.of(), List.of());
  }

  private static boolean isMosh(Call call) {
    return call.program().equals("mosh");
  }

  /** ssh joins the words for the far shell to read again; mosh keeps them apart. */
  private static Arg script(Call call, List<Arg> command) {
    Arg joined = Call.joined(command);
    if (isMosh(call)
        && command.size() > 1
        && command.stream().anyMatch(w -> w.text().contains(" "))) {
      return joined.with(Quoting.join(Call.texts(command), Dialect.BASH));
    }
    // The local shell has already emptied its unset variables, which matters where a path follows.
    boolean emptiesPath = !joined.known() && joined.text().contains("}/");
    return emptiesPath ? joined.with(Unset.emptied(joined.text(), call.scope())) : joined;
  }

  /** The address, with what the options of ssh, scp or sftp add to it. */
  static Destination destination(String address, Arguments given) {
    Arguments arguments = sshOptions(given);
    Destination named = Destination.parse(address);
    return new Destination(
        named.host(),
        first(named.user(), arguments.value("--login"), setting(arguments, "User")),
        first(named.port(), arguments.value("--ssh-port"), setting(arguments, "Port")),
        first(null, arguments.value("--ssh-config"), null),
        first(null, setting(arguments, "HostName"), null),
        first(null, arguments.value("-J"), setting(arguments, "ProxyJump")),
        first(null, arguments.value("--identity"), setting(arguments, "IdentityFile")));
  }

  /** rsync and mosh carry ssh's options inside one of their own, as in {@code -e 'ssh -p 22'}. */
  private static Arguments sshOptions(Arguments given) {
    Arg command = given.has("--rsh") ? given.value("--rsh") : given.value("--ssh");
    if (command == null) {
      return given;
    }
    List<Arg> words = Stream.of(command.text().split(" ", -1)).map(command::with).toList();
    return Catalogue.builtIn().tools("ssh").stream()
        .filter(tool -> tool.code().equals("ssh"))
        .findFirst()
        .orElseThrow()
        .syntax()
        .read(words);
  }

  private static @Nullable String first(
      @Nullable String given, @Nullable Arg next, @Nullable Arg last) {
    return given != null ? given : next != null ? next.text() : last != null ? last.text() : null;
  }

  /** The value of {@code -o Key=value} or {@code -o "Key value"}; as in ssh, the first counts. */
  private static @Nullable Arg setting(Arguments arguments, String key) {
    for (Option option : arguments.options()) {
      Arg value = option.value();
      if (value == null || !option.names().contains("-o")) {
        continue;
      }
      String text = value.text();
      int at = key.length();
      while (at < text.length() && " \t=".indexOf(text.charAt(at)) >= 0) {
        at++;
      }
      if (at > key.length() && text.regionMatches(true, 0, key, 0, key.length())) {
        return value.from(at);
      }
    }
    return null;
  }

  /** A running mosh shows as {@code mosh-client -# 'the original words |' address port}. */
  static void moshClient(Call call) {
    String line = String.join(" ", Call.texts(call.rest()));
    int bar = line.lastIndexOf('|');
    if (line.startsWith("-#") && bar > 0) {
      List<String> words = List.of(("mosh " + line.substring(2, bar).strip()).split(" ", -1));
      call.runBuilt(words.stream().map(call::word).toList());
    } else if (call.rest().size() >= 2) {
      call.ledger().connects(Destination.parse(call.rest().get(call.rest().size() - 2).text()));
    }
  }

  /** ssh-copy-id and sshfs, whose first operand is {@code host} or {@code host:path}. */
  static void target(Call call, Arguments arguments) {
    if (!arguments.operands().isEmpty()) {
      String first = arguments.operands().getFirst().text();
      Transfers.Remote remote = Transfers.remote(first);
      call.ledger().connects(destination(remote == null ? first : remote.address(), arguments));
    }
  }

  /** A container engine that is reached over ssh, by a flag or by {@code DOCKER_HOST}. */
  static void engine(Call call, Arguments arguments) {
    List<Arg> variable = call.scope().value("DOCKER_HOST");
    String inherited = variable == null ? "" : variable.getFirst().text();
    Arg flag = arguments.value("-H");
    String address =
        flag != null
            ? flag.text()
            : call.site().environment().getOrDefault("DOCKER_HOST", inherited);
    if (address.startsWith("ssh://")) {
      call.ledger().connects(Destination.parse(address));
    }
  }
}
