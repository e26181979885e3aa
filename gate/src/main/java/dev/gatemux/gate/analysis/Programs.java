package dev.gatemux.gate.analysis;

import dev.gatemux.gate.options.Arguments;
import dev.gatemux.gate.options.Content;
import org.jspecify.annotations.Nullable;

/** The code that a tool's {@code code} key names, for what data cannot express. */
final class Programs {
  private Programs() {}

  /** Judges the command and gives its output, or null if nothing is known of that. */
  static @Nullable Content judge(String code, Call call, Arguments arguments) {
    return switch (code) {
      case "echo" -> Printers.echo(call);
      case "printf" -> Printers.printf(call, arguments);
      case "cat" -> Printers.cat(call, arguments);
      case "base64" -> Printers.base64(call, arguments);
      case "path-name" -> Printers.pathName(call, arguments);
      case "mktemp" -> Content.of("/tmp/tmp.…\n");
      case "ls" -> Printers.ls(call, arguments);
      case "sed" -> Sed.judge(call, arguments);
      case "awk" -> Printers.awk(arguments);
      case "cmdlet-list" -> Cmdlets.list(call, arguments);
      case "cmdlet-fetch" -> Content.FETCHED;
      case "pgrep" -> ProcessIds.pgrep(arguments);
      case "ps" -> ProcessIds.ps(arguments);
      case "lsof" -> ProcessIds.lsof(call);
      case "grep" -> Printers.grep(call, arguments);
      case "query" -> Printers.query(call);
      case "tee" -> FileCommands.tee(call, arguments);
      case "dd" -> FileCommands.dd(call, arguments);
      case "tar" -> Tar.judge(call);
      case "zip" -> Tar.zip(call, arguments);
      case "find" -> Find.judge(call);
      case "fd" -> Find.fd(call, arguments);
      case "xargs" -> Batches.xargs(call, arguments);
      case "parallel" -> Batches.parallel(call, arguments);
      case "shell" -> Shells.shell(call, arguments);
      case "su" -> Shells.su(call, arguments);
      case "eval" -> Shells.eval(call);
      case "curl" -> Downloads.curl(call, arguments);
      case "wget" -> Downloads.wget(call, arguments);
      case "httpie" -> Downloads.httpie(call, arguments);
      case "socket" -> Downloads.socket(call, arguments);
      case "ssh" -> Ssh.ssh(call, arguments);
      default -> {
        judgeSilent(code, call, arguments);
        yield null;
      }
    };
  }

  private static void judgeSilent(String code, Call call, Arguments arguments) {
    switch (code) {
      case "cd" -> Builtins.cd(call, arguments);
      case "declare" -> Builtins.declare(call, arguments);
      case "set" -> Builtins.set(call, arguments);
      case "unset" -> Builtins.unset(call, arguments);
      case "read" -> Builtins.read(call, arguments);
      case "shift" -> Builtins.shift(call);
      case "alias" -> Builtins.alias(call, arguments);
      case "test" -> Builtins.tested(call.scope(), call.rest());
      case "source" -> Shells.source(call);
      case "trap" -> Shells.trap(call, arguments);
      case "keys" -> Shells.sendKeys(call, arguments);
      case "rm" -> FileCommands.remove(call, arguments);
      case "cmdlet-remove" -> Cmdlets.remove(call, arguments);
      case "cmdlet-stop" -> Cmdlets.stop(call);
      case "mkdir" -> FileCommands.mkdir(call, arguments);
      case "cp" -> Copying.copy(call, arguments);
      case "mv" -> Copying.move(call, arguments);
      case "place" -> Copying.place(call, arguments);
      case "chmod" -> Modes.chmod(call, arguments);
      case "chown" -> Modes.chown(call, arguments);
      case "sends-input" -> Uploading.content(call, call.stdin());
      case "openssl" -> Downloads.openssl(call, arguments);
      case "ansible" -> Uploading.ansible(call, arguments);
      case "built-program" -> Guess.builtProgram(call, arguments);
      case "git" -> Git.judge(call, arguments);
      case "kill" -> ProcessIds.kill(call, arguments);
      case "entrypoint" -> Entrypoint.judge(call, arguments);
      case "ssm" -> SendCommand.judge(call, arguments);
      case "less" -> Less.judge(call, arguments);
      case "fdisk" -> Fdisk.judge(call, arguments);
      case "mosh-client" -> Ssh.moshClient(call);
      case "ssh-target" -> Ssh.target(call, arguments);
      case "ssh-engine" -> Ssh.engine(call, arguments);
      case "scp" -> Transfers.scp(call, arguments);
      case "rsync" -> Transfers.rsync(call, arguments);
      case "sftp" -> Transfers.sftp(call, arguments);
      default -> throw new IllegalStateException("no code is named " + code);
    }
  }
}
