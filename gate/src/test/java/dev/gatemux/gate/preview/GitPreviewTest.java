package dev.gatemux.gate.preview;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gatemux.gate.testing.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitPreviewTest {
  private Scratch scratch;

  @BeforeEach
  void makeRepository(@TempDir Path temporary) throws Exception {
    Programs.require("git");
    scratch = Scratch.in(temporary);
    scratch.sh(
        """
        git init -q; mkdir src new out
        echo one > src/a; echo one > src/b; echo one > src/$'c\\xff'; printf '*.log\\nout/\\n' > .gitignore
        git add .; git commit -qm first
        echo two >> src/a; echo two > src/b; git add src/b
        touch src/draft src/run.log new/idea new/idea.log out/built top
        """);
  }

  private List<String> summary(String line) throws Exception {
    return scratch.preview(line).summary();
  }

  @Test
  void countsWhatGitCannotBringBack() throws Exception {
    assertThat(summary("rm -r src"))
        .containsExactly("Deletes 5 files, 16 bytes, 2 not in git, 2 with uncommitted changes");
    assertThat(scratch.preview("rm src/[a-d]*").items())
        .map(Radius.Item::warning)
        .containsExactly("uncommitted", "uncommitted", "", "not in git");
    assertThat(summary("rm src/c*")).containsExactly("Deletes 1 file, 4 bytes");
    assertThat(scratch.preview("rm -rf ../work").notes())
        .containsExactly("Git's own history goes too: .git, with 1 commit on no remote");
  }

  @Test
  void countsAWorkingTreeThatIsRemovedByForce() throws Exception {
    scratch.sh("git worktree add -q ../fix; touch ../fix/idea; echo more >> ../fix/src/a");
    assertThat(summary("git worktree remove -f ../fix"))
        .singleElement()
        .asString()
        .endsWith("1 not in git, 1 with uncommitted changes");
  }

  @Test
  void namesTheChangesThatWouldBeLost() throws Exception {
    assertThat(summary("git reset --hard"))
        .containsExactly("Loses uncommitted changes in 2 files (+2 -1 lines)");
    assertThat(scratch.files("git checkout -- .")).containsExactly("src/a");
    assertThat(scratch.files("git -C src restore a b")).containsExactly("src/a");
    assertThat(scratch.files("cd src; git checkout HEAD b")).containsExactly("src/b");
    assertThat(scratch.files("git switch -f main")).containsExactly("src/a", "src/b");
    assertThat(summary("git checkout main")).containsExactly("Loses no uncommitted changes");
    assertThat(summary("git restore .gitignore")).containsExactly("Loses no uncommitted changes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "git clean -f",
        "git clean -fd",
        "git clean -fx",
        "git clean -fdx",
        "git clean -fdX",
        "git clean -fX",
        "git clean -fd -e top",
        "git clean -f new",
        "git -C src clean -fdx",
        "git rm -rf src/a src/b"
      })
  void listsWhatGitDeletes(String line) throws Exception {
    List<String> listed = scratch.files(line);
    assertThat(listed).isNotEmpty().containsExactlyInAnyOrderElementsOf(scratch.lostBy(line));
  }

  @Test
  void namesTheCommitsThatWouldBeDropped() throws Exception {
    scratch.sh(
        """
        git init -q --bare ../remote; git remote add origin ../remote
        git commit -qam second; git commit -q --allow-empty -m third; git push -qu origin main
        git checkout -qb spike; git commit -q --allow-empty -m experiment; git push -q origin spike:shared
        git commit -q --allow-empty -m private
        git checkout -q main; git reset -q --hard HEAD~2; git commit -q --allow-empty -m other
        echo edit > src/a; git stash -q
        """);
    for (String push :
        List.of(
            "git push -f",
            "git push origin +main",
            "git push --force origin HEAD",
            "git push -f --all")) {
      assertThat(summary(push))
          .containsExactly("Drops 2 commits from origin/main, as last fetched");
    }
    assertThat(scratch.files("git push -f"))
        .map(name -> name.split(" ", 2)[1])
        .containsExactly("third", "second");
    assertThat(summary("git push origin :shared"))
        .containsExactly("Drops 1 commit from origin/shared, as last fetched");
    assertThat(summary("git branch -D spike"))
        .containsExactly("Drops 1 commit that no other branch or tag has");
    assertThat(summary("git reset --hard HEAD~1")).contains("Takes 1 commit off this branch");
    assertThat(summary("git stash drop")).containsExactly("Drops 1 stash");
    assertThat(scratch.preview("git push -f origin spike").notes())
        .containsExactly("This clone has not fetched origin/spike, so what it holds is not known");
  }

  @Test
  void runsNoHelperThatTheRepositoryNames() throws Exception {
    scratch.sh(
        """
        mkdir ../marks; helper=$HOME/helper
        printf '#!/bin/sh\\ntouch "$HOME/../marks/$(basename -- "$1")"; exit 1\\n' > $helper; chmod +x $helper
        git init -q inner; echo x > inner/f; git -C inner add f; git -C inner commit -qm inner
        git add inner 2>/dev/null; git branch old
        git cat-file commit HEAD | sed '/^committer/a gpgsig -----BEGIN PGP SIGNATURE-----\\n -----END PGP SIGNATURE-----' > ../signed
        git update-ref refs/remotes/origin/main $(git hash-object -t commit -w ../signed)
        for git in .git inner/.git; do
          set() { git config -f $git/config "$@"; }
          echo '* filter=Odd.name diff=conv' > $git/info/attributes
          echo 'b filter=long' >> $git/info/attributes
          set filter.Odd.name.clean "$helper clean"; set filter.long.process "$helper process"
          set diff.conv.textconv "$helper textconv"; set diff.external "$helper external"
          set core.fsmonitor "$helper fsmonitor"; set core.pager "$helper pager"
          set pager.status true; set gpg.program $helper; set log.showSignature true
          ln -s $helper $git/hooks/post-index-change
        done
        touch -d tomorrow src/* inner/f
        """);
    for (String line :
        List.of(
            "git reset --hard",
            "rm -r src inner",
            "git clean -ffdx",
            "git push -f",
            "git branch -D old")) {
      Radius radius = scratch.preview(line);
      assertThat(radius.summary()).as(line).isNotEmpty();
      assertThat(radius.notes()).as(line).noneMatch(note -> note.startsWith("Could not"));
    }
    assertThat(scratch.sh("ls -A ../marks")).isEmpty();

    scratch.sh("git status || true; git diff || true; git log origin/main || true");
    assertThat(scratch.sh("ls -A ../marks")).contains("fsmonitor", "clean", "process");
  }

  @Test
  void fetchesNothingForAPartialClone() throws Exception {
    scratch.sh(
        """
        git config core.repositoryFormatVersion 1; git config extensions.partialClone origin
        git config remote.origin.url "$HOME"; git config remote.origin.promisor true
        git config remote.origin.uploadpack 'touch "$HOME/fetched"; false'
        blob=$(git rev-parse HEAD:src/a); rm -f .git/objects/${blob:0:2}/${blob:2}
        """);
    assertThat(scratch.files("git reset --hard")).contains("src/a");
    assertThat(scratch.sh("ls ../home")).isEmpty();
    assertThat(scratch.sh("GIT_NO_LAZY_FETCH=0 git diff HEAD &>/dev/null || ls ../home"))
        .contains("fetched");
  }

  @Test
  void staysAwayFromAFilterThatItCannotName() throws Exception {
    scratch.sh(
        "git config 'filter.a=b.clean' 'touch marker'; echo '* filter=a=b' > .gitattributes");
    assertThat(scratch.preview("git reset --hard").notes())
        .singleElement()
        .asString()
        .endsWith("it has a filter that cannot be switched off");
    assertThat(scratch.folder().resolve("marker")).doesNotExist();
  }

  @Test
  void cancellingEndsAGitThatHangs() throws Exception {
    scratch.sh("mkfifo ../pipe; git config include.path ../../pipe");
    List<Radius> passed = new CopyOnWriteArrayList<>();
    Preview preview =
        Preview.start(scratch.assess("git reset --hard"), null, scratch.environment(), passed::add);
    await().until(this::gitIsRunning);
    preview.cancel();
    await().until(() -> !gitIsRunning());
    assertThat(passed).isEmpty();
  }

  private boolean gitIsRunning() {
    return ProcessHandle.current()
        .children()
        .anyMatch(git -> git.info().commandLine().orElse("").contains(scratch.folder().toString()));
  }
}
