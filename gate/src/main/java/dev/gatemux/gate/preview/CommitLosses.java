package dev.gatemux.gate.preview;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The commits that a git command would drop. A remote is known only as it was last fetched. */
record CommitLosses(Repo repo, Sheet sheet) {
  private static final String FORMAT = "--format=%an%n%h %s";
  private static final String HEADS = "refs/heads/";
  private static final int MAX_BRANCHES = 50;

  static boolean rewrites(GitCall git) {
    return !git.has("-n", "--dry-run")
        && (isForced(git)
            || git.has("-d", "--delete")
            || git.operands().stream()
                .anyMatch(spec -> spec.startsWith("+") || spec.startsWith(":")));
  }

  private static boolean isForced(GitCall git) {
    return git.has("-f", "--force", "--force-with-lease", "--mirror");
  }

  void reset(String target) throws IOException {
    Optional<String> commit = repo.commit(target);
    if (commit.isEmpty()) {
      sheet.note("Git knows no commit " + target);
      return;
    }
    long dropped = list(List.of("HEAD", "^" + commit.get()));
    if (dropped > 0) {
      sheet.say(() -> "Takes " + Amounts.count(dropped, "commit") + " off this branch");
    }
  }

  void branches(List<String> names) throws IOException {
    List<String> revisions = new ArrayList<>();
    List<String> others = new ArrayList<>(List.of("--not"));
    for (String name : names) {
      if (repo.commit(HEADS + name).isPresent()) {
        revisions.add(HEADS + name);
        others.add("--exclude=" + name);
      } else {
        sheet.note("Git knows no branch " + name);
      }
    }
    if (!revisions.isEmpty()) {
      revisions.addAll(others);
      revisions.addAll(List.of("--branches", "--tags", "--remotes"));
      long dropped = list(revisions);
      sheet.say(() -> drops(dropped) + (dropped == 0 ? "" : " that no other branch or tag has"));
    }
  }

  void stashes(List<String> operands) throws IOException {
    String named = operands.size() > 1 ? operands.get(1) : "0";
    String wanted = named.startsWith("stash@") ? named : "stash@{" + named + "}";
    boolean all = operands.contains("clear");
    long[] dropped = {0};
    if (repo.commit("refs/stash").isPresent()) {
      repo.records(
          List.of("log", "-z", "--walk-reflogs", "--format=%gd %gs", "refs/stash", "--"),
          record -> {
            String stash = Names.text(record);
            if (all || stash.startsWith(wanted)) {
              dropped[0]++;
              sheet.list(new Radius.Plain("drop", stash, "", "uncommitted"));
            }
          });
    }
    sheet.say(
        () -> "Drops " + Amounts.number(dropped[0]) + (dropped[0] == 1 ? " stash" : " stashes"));
  }

  void push(GitCall git) throws IOException {
    List<String> operands = git.operands();
    String branch = repo.line("rev-parse", "--abbrev-ref", "HEAD").orElse("HEAD");
    String remote = operands.isEmpty() ? usualRemote(branch) : operands.getFirst();
    List<String> specs = new ArrayList<>(operands.stream().skip(1).toList());
    if (git.has("--all", "--branches", "--mirror")) {
      specs.addAll(everyBranch(remote, git.has("--mirror", "--prune")));
    } else if (git.has("--tags")) {
      sheet.note("Which tags " + remote + " has is not known here");
    } else if (specs.isEmpty()) {
      specs.add(branch + ":" + usualTarget(branch));
    }
    for (String spec : specs.stream().limit(MAX_BRANCHES).toList()) {
      String plain = git.has("-d", "--delete") ? ":" + spec : spec.replaceFirst("^\\+", "");
      int colon = plain.indexOf(':');
      String from = colon < 0 ? plain : plain.substring(0, colon);
      String to = plain.substring(colon + 1);
      if (isForced(git) || spec.startsWith("+") || from.isEmpty()) {
        push(from, remote + "/" + (to.equals("HEAD") ? branch : to.replace(HEADS, "")));
      }
    }
    if (specs.size() > MAX_BRANCHES) {
      sheet.note("Only the first " + MAX_BRANCHES + " branches were compared");
    }
  }

  private void push(String from, String to) throws IOException {
    Optional<String> theirs = repo.commit("refs/remotes/" + to);
    Optional<String> ours = from.isEmpty() ? Optional.empty() : repo.commit(from);
    if (theirs.isEmpty()) {
      sheet.note("This clone has not fetched " + to + ", so what it holds is not known");
    } else if (!from.isEmpty() && ours.isEmpty()) {
      sheet.note("Git knows no commit " + from);
    } else {
      long dropped =
          list(
              ours.isPresent()
                  ? List.of(theirs.get(), "^" + ours.get())
                  : List.of(
                      theirs.get(), "--not", "--exclude=" + to, "--exclude=*/HEAD", "--remotes"));
      sheet.say(() -> drops(dropped) + " from " + to + ", as last fetched");
    }
  }

  private String usualRemote(String branch) throws IOException {
    String own = "branch." + branch;
    for (String key : List.of(own + ".pushRemote", "remote.pushDefault", own + ".remote")) {
      Optional<String> remote = setting(key);
      if (remote.isPresent()) {
        return remote.get();
      }
    }
    return "origin";
  }

  private String usualTarget(String branch) throws IOException {
    boolean upstream = setting("push.default").filter("upstream"::equals).isPresent();
    return upstream ? setting("branch." + branch + ".merge").orElse(branch) : branch;
  }

  private Optional<String> setting(String key) throws IOException {
    return repo.line("config", "--get", key);
  }

  /** What is pushed to each branch of the remote; with {@code prunes}, nothing to some. */
  private List<String> everyBranch(String remote, boolean prunes) throws IOException {
    List<String> names = new ArrayList<>();
    repo.records(
        List.of(
            "for-each-ref",
            "--count=" + (MAX_BRANCHES + 2),
            "--format=%(refname:lstrip=3)%00",
            "refs/remotes/" + remote + "/"),
        record -> names.add(Names.text(record).strip()));
    names.remove("HEAD");
    List<String> specs = new ArrayList<>();
    for (String name : names) {
      if (repo.commit(HEADS + name).isPresent()) {
        specs.add(HEADS + name);
      } else if (prunes) {
        specs.add(":" + name);
      }
    }
    return specs;
  }

  private long list(List<String> revisions) throws IOException {
    List<String> command = new ArrayList<>(List.of("log", "-z", FORMAT));
    command.addAll(revisions);
    command.add("--");
    long[] count = {0};
    repo.records(
        command,
        record -> {
          String[] fields = Names.text(record).split("\n", 2);
          count[0]++;
          sheet.list(new Radius.Plain("drop", fields[fields.length - 1], fields[0], ""));
        });
    return count[0];
  }

  private static String drops(long commits) {
    return commits == 0 ? "Drops no commits" : "Drops " + Amounts.count(commits, "commit");
  }
}
