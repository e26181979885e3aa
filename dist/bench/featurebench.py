#!/usr/bin/env python3
"""Times gatemux's features through the launcher, on a small input and a large one (Linux, stdlib).

gatemux, from $GATEMUX, works in a scratch HOME. A command is timed from its start to its end, and a
key from its write to a word of the answer on the terminal. Commands are judged or touch only that
HOME. Figures are medians, in milliseconds.
"""
import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from muxbench import WORKLOADS, Session, available, now

Figures = Iterator[tuple[str, float]]
LINES = ["git log --oneline -n {n}", "du -sh /var/log/app{n} | sort -h", "rm -r cache/{n}",
         "kubectl -n team{n} rollout restart deploy/web", "ssh db{n} 'journalctl -u pg | tail'",
         "psql -c 'update jobs set done = true where id = {n}'", "tar xf site{n}.tgz -C /srv"]
SECONDS_TO_READ = 0.45  # a dialog takes no key before that


class User:
    def __init__(self, session: Session, runs: int) -> None:
        self.session, self.runs, self.rng = session, runs, random.Random(1)
        self.work = session.home / "work"
        self.work.mkdir()
        self.output = b""

    def lines(self, count: int) -> list[str]:
        return [self.rng.choice(LINES).format(n=n) for n in range(count)]

    def run(self, *words: str, text: str = "", program: str = "", server: bool = True,
            codes: tuple[int, ...] = (0, 10)) -> float:
        env = self.session.env | ({} if server else {"GATEMUX_TMPDIR": str(self.work)})
        with tempfile.TemporaryFile() as stdin:
            stdin.write(text.encode())
            stdin.seek(0)
            start = now()
            done = subprocess.run([program or self.session.argv("")[0], *words], stdin=stdin,
                                  env=env, cwd=self.work, capture_output=True)
        seconds, self.output = now() - start, done.stdout
        if done.returncode not in codes:
            raise RuntimeError(f"{words}: exit {done.returncode}: {done.stderr.decode()}")
        self.session.term.pump(0.05)
        return seconds

    def repeat(self, once: Callable[[], float]) -> float:
        return median(once() for _ in range(self.runs))

    def time(self, *words: str, **options) -> float:
        return self.repeat(lambda: self.run(*words, **options))

    def key(self, keys: str, shown: str, first: str = "", then: str = "\x1b") -> float:
        term = self.session.term

        def once() -> float:
            term.send(first.encode())
            term.pump(SECONDS_TO_READ)
            seconds = term.timed(keys.encode(), shown.encode(), 20)
            term.pump(0.1)
            term.send(then.encode())
            term.pump(0.2)
            return seconds
        return self.repeat(once)


def commands(user: User) -> Figures:
    runtime = Path(user.session.argv("")[0]).resolve().parent.parent / "runtime/bin/java"
    yield "the packaged runtime, -version", user.time("-version", program=str(runtime))
    if "JAVA_HOME" in os.environ:
        yield "the JDK, -version", user.time("-version", program=os.environ["JAVA_HOME"] + "/bin/java")
    yield "verb: list-panes", user.time("list-panes")
    yield "verb: send-keys of a line", user.time("send-keys", "true", "Enter")
    yield "check", user.time("check", "--", "git status")
    yield "check of a line of 100 commands", user.time("check", "--", "; ".join(user.lines(100)))
    for count in 10_000, 100_000:
        text = "".join(json.dumps({"command": line}) + "\n" for line in user.lines(count))
        yield f"check --batch, {count} lines", user.time("check", "--batch", text=text)
    for count in 20, 200:
        steps = "".join(f"## Step\n\n```sh\n{line}\n```\n" for line in user.lines(count))
        (user.work / "book.md").write_text(steps)
        yield f"runbook --check, {count} steps", user.time("runbook", "--check", "book.md")
    yield "host list", user.time("host", "list")


def hook(user: User) -> Figures:
    def call(tool: str, **given: str) -> str:
        return json.dumps({"tool_name": tool, "tool_input": given, "cwd": str(user.work)})

    calls = {"git status": call("Bash", command="git status"),
             "a write of 1 KB": call("Write", file_path="a", content="a line\n" * 150),
             "a write of 1 MB": call("Write", file_path="a", content="a line\n" * 150_000)}
    for server in True, False:
        for name, text in calls.items():
            yield (f"hook, {'a' if server else 'no'} server: {name}",
                   user.time("hook", "--permission-mode", "auto", text=text, server=server))


def scrollback(user: User) -> Figures:
    user.run("set", "-g", "history-limit", "300000")
    user.run("set", "-g", "mode-keys", "vi")
    for rows in 10_000, 100_000:
        lines = (WORKLOADS["logs"](user.rng)[:100] + "\n" for _ in range(rows))
        (user.work / "rows").write_text("NEEDLE \u166c\n" + "".join(lines))
        user.run("new-window", "cat rows -")
        user.session.settle()
        yield f"capture-pane of {rows} rows", user.time("capture-pane", "-pS", "-")
        widths = iter(range(60, 199))
        yield f"resize-window over {rows} rows", user.repeat(
            lambda: user.run("resize-window", "-x", str(next(widths))))
        user.run("resize-window", "-x", "198")
        yield f"search of {rows} rows", user.key("?NEEDLE\r", "\u166c", first="\x02[", then="q")
        user.run("kill-window")


def dialogs(user: User) -> Figures:
    user.run("profile", "work")
    user.session.run("cd ~/work; mark @")
    for name, keys, shown in [("profile menu", "P", "Locked"), ("settings", "S", "Protected"),
                              ("window chooser", "w", "(0)"), ("key help", "?", "Split")]:
        yield name, user.key("\x02" + keys, shown)
    for count in 1_000, 10_000:
        tree = user.work / f"tree{count}"

        def plant() -> None:
            for n in range(count):
                (tree / str(n % 50)).mkdir(parents=True, exist_ok=True)
                (tree / str(n % 50) / f"f{n}").write_bytes(user.rng.randbytes(2000))

        def back_up() -> float:
            user.session.term.send(f"rm -r {tree.name}; mark 166a\r".encode())
            user.session.term.pump(1)
            seconds = user.session.term.timed(b"b", "\u166a".encode(), 120)
            user.session.run("clear; mark @")
            return seconds

        def restore() -> float:
            return user.run("undo", "restore", "last")

        plant()
        line = f"rm -r {tree.name}"
        yield f"confirmation, over {count} files", user.key("\r", "anyway", first=line)
        yield f"its count of {count} files", user.key("\r", f"{count:,}", first=line)
        pairs = [(back_up(), restore()) for _ in range(user.runs)]
        yield f"back up and remove {count} files", median(pair[0] for pair in pairs)
        yield f"undo restore of {count} files", median(pair[1] for pair in pairs)


def log(user: User) -> Figures:
    written = 0
    for rows in 10_000, 100_000:
        # Each line that Dry Run keeps back is a row, and none is run.
        user.run("dry-run", "on")
        verbs = "".join(f"run-shell 'echo row {n}'\n" for n in range(written, rows))
        written = rows
        user.run("source-file", "-", text=verbs, codes=(0, 1, 10, 20))
        user.run("audit", "--json")
        if user.output.count(b"\n") < rows:
            raise RuntimeError(f"the log has fewer than {rows} rows")
        yield f"audit --json, {rows} rows", user.time("audit", "--json")
        yield f"audit verify, {rows} rows", user.time("audit", "verify")
        yield f"log viewer, {rows} rows", user.key("\x02A", "Security")


GROUPS = {f.__name__: f for f in (commands, hook, scrollback, dialogs, log)}


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    if "gatemux" not in available():
        parser.error("set GATEMUX to the launcher")
    for group in args.only:
        with tempfile.TemporaryDirectory(prefix="mb") as root:
            with closing(Session("gatemux", Path(root) / "home")) as session:
                for name, seconds in GROUPS[group](User(session.ready(), args.runs)):
                    print(f"{name:42}{seconds * 1e3:9.1f}", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
