package dev.gatemux.gate.analysis;

import dev.gatemux.gate.catalogue.Runs;
import dev.gatemux.gate.options.Arg;
import dev.gatemux.gate.options.Choice;
import dev.gatemux.gate.options.Content;
import dev.gatemux.gate.paths.Device;
import dev.gatemux.gate.paths.PathText;
import dev.gatemux.gate.paths.SystemPaths;
import dev.gatemux.gate.place.FileView;
import dev.gatemux.gate.risk.Effect;
import dev.gatemux.gate.risk.Target;
import java.util.List;

/** Judges a write by what is written to. */
final class Writing {
  /** The magic SysRq keys that only print or sync. */
  private static final String HARMLESS_SYSRQ = "hlmpqstwz0123456789";

  private static final Choice NO_LOGIN = Choice.of("/etc/nologin /run/nologin /var/run/nologin");
  private static final Choice DENIES_ALL = Choice.of("*ALL:ALL *sshd:ALL");

  private Writing() {}

  /** Creates, appends or edits. */
  static void append(Call call, Arg path, Content data) {
    Target target = call.target(path);
    if (!path.is("-") && !toDevice(call, target, data)) {
      call.effect(new Effect.Writes(target, call.lineSpan()));
      call.finding("paths.write", path.text());
      schedules(call, target, data);
      locksOut(call, target, data);
      LineFiles files = call.ledger().files();
      Content before = files.written(Scripts.key(target));
      if (before != null) {
        call.ledger().spend(before.text() == null ? 1 : before.text().length() / 64);
        files.wrote(Scripts.key(target), Outputs.inTurn(List.of(before, data)));
      } else if (data.fetched()) {
        files.wrote(Scripts.key(target), data);
      }
    }
  }

  /** Writes a file whole, for a tool that is judged the same whether or not the file exists. */
  static void overwrite(Call call, Arg path, Content data) {
    Target target = call.target(path);
    if (!path.is("-") && isOrdinary(call, target, data, "")) {
      call.finding("paths.write", path.text());
    }
  }

  /** An edit that keeps only what a script prints, which for a critical file is to replace it. */
  static void filter(Call call, Arg path) {
    String resolved = call.target(path).path();
    if (SystemPaths.isCritical(resolved) || SystemPaths.isLogin(resolved)) {
      overwrite(call, path, Content.UNKNOWN);
    }
  }

  /** Writes a file whole, which loses data if one is there: a redirect, tee, cp, mv or dd. */
  static void replace(Call call, Arg path, Content data, String safer) {
    Target target = call.target(path);
    if (target.glob()
        && Deleting.takesRoot(call, path, target, Deleting.isDeep(target), "paths.delete-root")) {
      return;
    }
    boolean made = call.ledger().files().isMadeByLine(Scripts.key(target));
    if (!isOrdinary(call, target, data, safer)) {
      return;
    }
    // A script that writes its outputs afresh on every run is routine.
    if (!made && !call.site().text().inFile() && target.known()) {
      for (String existing : Reading.matches(call, target)) {
        FileView.Kind kind = call.files().kind(existing);
        if (kind == FileView.Kind.FILE) {
          call.finding("paths.replace", target.glob() ? existing : path.text(), safer);
          return;
        }
        if (kind == FileView.Kind.SPECIAL
            && toDevice(call, call.target(call.word(call.files().real(existing))), data)) {
          return;
        }
      }
    }
    call.finding("paths.write", path.text());
  }

  /** Destroys the content in place, as truncate and shred do. */
  static void erase(Call call, Arg path) {
    Target target = call.target(path);
    boolean own = Tidying.isScriptsOwn(call, path, target, false);
    if (!Deleting.takesRoot(call, path, target, Deleting.isDeep(target), "paths.delete-root")
        && isOrdinary(call, target, Content.UNKNOWN, "")) {
      call.finding(own ? "paths.tidy" : "paths.erase", path.text());
    }
  }

  /** Records the overwrite, and judges it if the path alone says enough. */
  private static boolean isOrdinary(Call call, Target target, Content data, String safer) {
    if (toDevice(call, target, data)) {
      return false;
    }
    call.effect(new Effect.Overwrites(target, call.lineSpan()));
    call.ledger().files().wrote(Scripts.key(target), data);
    schedules(call, target, data);
    locksOut(call, target, data);
    String path = target.path();
    if (SystemPaths.isLogin(path) && !PathText.name(path).endsWith("ssh")) {
      call.finding("paths.login", path, safer);
    } else if (SystemPaths.isCritical(path)) {
      call.finding("paths.replace-critical", path, safer);
    } else {
      return true;
    }
    return false;
  }

  /** The files whose mere existence, or one line, turns logins away. */
  private static void locksOut(Call call, Target target, Content data) {
    String text = data.text() == null ? "" : data.text().replace(" ", "").strip();
    if (NO_LOGIN.matches(target.path())
        || (target.path().startsWith("/etc/ssh/sshd_config") && text.equals("DenyUsers*"))
        || (target.path().equals("/etc/hosts.deny") && DENIES_ALL.matches(text))) {
      call.finding("paths.lock-out", target.path());
    }
  }

  /** What is written where cron looks will be run. */
  private static void schedules(Call call, Target target, Content data) {
    String path = target.path();
    if (data.text() == null
        || !(path.startsWith("/etc/cron") || path.startsWith("/var/spool/cron/"))) {
      return;
    }
    boolean table = path.equals("/etc/crontab") || path.startsWith("/etc/cron.d/");
    String language = table ? "system-crontab" : path.startsWith("/var") ? "crontab" : Runs.SHELL;
    Scripts.text(call, language, call.word(data.text()));
  }

  private static boolean toDevice(Call call, Target target, Content data) {
    String path = target.path();
    switch (Device.at(path)) {
      case NONE -> {
        return false;
      }
      case SINK -> {}
      case DISK -> {
        call.effect(new Effect.Overwrites(target, call.lineSpan()));
        boolean named =
            target.known()
                || !PathText.hasUnseen(
                    path.substring(0, Math.min(path.length(), "/dev/sd".length())));
        call.sureIf(named).finding("paths.disk", path);
      }
      case NETWORK -> {
        call.finding("downloads.network", path);
        Uploading.content(call, data);
      }
      case FATAL -> {
        String key = data.text() == null ? "" : data.text().strip();
        boolean harmless =
            path.endsWith("sysrq-trigger") && key.length() == 1 && HARMLESS_SYSRQ.contains(key);
        call.finding(harmless ? "paths.setting" : "paths.kernel-control", path);
      }
      case SETTING -> {
        call.ledger().writesToDevice(path);
        call.finding("paths.setting", path);
      }
    }
    return true;
  }
}
