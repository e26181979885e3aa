#!/usr/bin/env python3
"""Wears one server with seeded work, and checks that nothing piles up (Linux, Python 3.11+, stdlib).

gatemux, from $GATEMUX, runs under the Work profile in a scratch HOME. A person's terminal stays on
one pane, the desk. Each round opens a hundred more panes, works on them, closes them and lets the
server rest. The baseline is the rest after a short first round on eight panes, because a new server
has yet to load and compile most of its code. The new server's figures are shown too.
"""
import argparse
import ctypes
import json
import math
import os
import random
import signal
import subprocess
import sys
import tempfile
import termios
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import astuple, dataclass
from pathlib import Path

from mcpbench import request
from muxbench import (COLS, ROWS, WORKLOADS, Bench, Session, Terminal, available, descendants, now,
                      proc, stat)

PANES, FIRST_PANES, PANES_A_WINDOW = 100, 8, 4
ROUND_MINUTES = 5
LONGEST_REST = 90  # seconds; idle worker threads end after a minute
PATIENCE = 60  # seconds that any one step may take on a busy machine
READING = 0.6  # a dialog takes no answer until it has stood for 300 ms
LAYOUTS = ["tiled", "even-vertical", "even-horizontal", "main-vertical"]
PANELS = "?ASBPRw:"
PROMPT = "\u1400"  # that of muxbench's shells


@dataclass(frozen=True)
class Usage:
    """What the server holds. Its children include zombies, and whatever they left behind."""
    memory_mb: float
    threads: int
    descriptors: int
    children: int

    def over(self, baseline: "Usage", spare_mb: float) -> list[str]:
        limits = vars(baseline) | {"memory_mb": baseline.memory_mb + spare_mb}
        return [f"{name} is {value:.0f}, and its limit {limits[name]:.0f}"
                for name, value in vars(self).items() if value > limits[name]]


class Soak:
    """The work. Each method in `weights` is one kind of step."""

    def __init__(self, session: Session, bench: Bench, cores: float) -> None:
        self.s, self.cores, self.rng = session, cores, random.Random(bench.seed)
        self.floods = [bench.file(kind) for kind in WORKLOADS]
        self.guests: list[Terminal] = []  # attached, and read
        self.stuck: list[Terminal] = []  # attached, and never read
        self.steps = Counter[str]()
        self.rows = Counter[tuple[str, str]]()  # command and outcome, as the log must have them
        self.server, self.desk = self.verbs(["display", "-p", "#{pid} #{pane_id}"]).split()
        self.size = 0
        self.weights = {self.flood: 8, self.resize: 4, self.split: 4, self.kill_shells: 1,
                        self.dialog: 3, self.abandon_dialog: 1, self.copy: 2, self.panel: 2,
                        self.attach: 3, self.stick: 1, self.agent: 1}

    def flood(self) -> None:
        chosen = self.some(5)
        self.verbs(*(["send-keys", "-t", pane, f"cat {self.rng.choice(self.floods)}", "Enter"]
                     for pane in chosen), ["select-window", "-t", chosen[0]])

    def resize(self) -> None:
        for terminal in [*self.guests, *self.stuck]:
            termios.tcsetwinsize(terminal.slave, (self.rng.randint(1, 70), self.rng.randint(1, 250)))
        termios.tcsetwinsize(self.s.term.slave, (self.rng.randint(30, ROWS),
                                                 self.rng.randint(100, COLS)))
        one, other = self.some(2)
        self.verbs(["select-layout", "-t", one, self.rng.choice(LAYOUTS)],
                   ["resize-pane", "-Z", "-t", other])

    def split(self) -> None:
        self.verbs(*(["kill-pane", "-t", pane] for pane in self.some(3)))
        self.fill()

    def kill_shells(self) -> None:
        for pid in self.some(2, "#{pane_pid}"):
            os.kill(int(pid), signal.SIGKILL)
            self.until(lambda: not stat(int(pid)), "reaping a shell")
        self.fill()

    def dialog(self) -> None:
        victim = self.s.home / f"victim{self.steps.total()}"
        victim.touch()
        line, yes = f"rm {victim.name}", self.rng.random() < 0.5
        self.s.term.timed(line.encode() + b"\r", b"anyway", PATIENCE)
        self.idle(READING)
        self.s.term.send(b"y" if yes else b"n")
        self.rows[line, "confirmed" if yes else "declined"] += 1
        self.until(lambda: victim.exists() != yes, f"a confirmed {line}")
        self.idle(READING)  # keys behind a refused line are dropped
        self.prove_desk()
        if victim.exists() == yes:
            raise AssertionError(f"{line} ran, though it was declined")

    def abandon_dialog(self) -> None:
        """A pane is closed while it asks."""
        victim = self.s.home / f"victim{self.steps.total()}"
        victim.touch()
        line = f"rm {victim.name}"
        pane = self.verbs(["split-window", "-h", "-t", self.desk, "-PF", "#{pane_id}"]).strip()
        self.until(lambda: PROMPT in self.verbs(["capture-pane", "-p", "-t", pane]), "a new shell")
        self.s.term.timed(line.encode() + b"\r", b"anyway", PATIENCE)
        self.verbs(["kill-pane", "-a", "-t", self.desk])
        self.rows[line, "declined"] += 1
        self.prove_desk()
        victim.unlink()

    def copy(self) -> None:
        pane, = self.some(1)
        moves = [["page-up"], ["search-backward", "et"], ["begin-selection"], ["history-top"],
                 [self.rng.choice(["copy-selection-and-cancel", "cancel"])]]
        self.verbs(["copy-mode", "-t", pane], *(["send", "-t", pane, "-X", *m] for m in moves))

    def panel(self) -> None:
        self.s.press(f"\x02 {PANELS[self.steps['panel'] % len(PANELS)]}")
        self.idle(READING)
        self.s.term.send(b"\x03")
        self.idle(READING)
        self.prove_desk()

    def attach(self) -> None:
        guest = self.join(self.guests)
        self.until(lambda: b"\x1b[?1049h" in guest.head, "attaching")
        if len(self.guests) > 2:
            self.part(self.guests, self.rng.choice(["detach", "hang up", "kill"]))

    def stick(self) -> None:
        self.join(self.stuck)
        if len(self.stuck) > 1:
            self.part(self.stuck, self.rng.choice(["hang up", "kill"]))

    def agent(self) -> None:
        project = self.s.home / "project"
        project.mkdir(exist_ok=True)
        with subprocess.Popen(self.s.argv("mcp --permission-mode auto"), cwd=project,
                              env=self.s.env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as mcp:
            request(mcp, "initialize", {"protocolVersion": "2025-11-25", "capabilities": {},
                                        "clientInfo": {"name": "soak", "version": "1"}}, self.s.term)
            for tool, arguments in [("write_file", {"path": "note", "content": f"{self.steps}\n"}),
                                    ("read_file", {"path": "note"}),
                                    ("run_command", {"command": "cat note"})]:
                request(mcp, "tools/call", {"name": tool, "arguments": arguments}, self.s.term)
            self.rows["cat note", "ran"] += 1
            if self.rng.random() < 0.5:
                mcp.kill()
        self.close_all_but(self.panes())
        self.fill()

    def prove_desk(self) -> None:
        """The desk still takes a line, runs it and shows its output."""
        self.s.glyph = 0x1400 + self.steps.total() % 600
        self.s.run("mark @", timeout=PATIENCE)
        self.rows[f"mark {self.s.glyph:04x}", "ran"] += 1

    def join(self, group: list[Terminal]) -> Terminal:
        group.append(Terminal(self.s.argv("attach -t farm"), self.s.env))
        return group[-1]

    def part(self, group: list[Terminal], how: str) -> None:
        terminal = group[0]
        if how == "detach":
            terminal.send(b"\x02d")
        elif how == "kill":
            os.kill(terminal.pid, signal.SIGKILL)
        else:
            group.pop(0).close()
        self.until(lambda: os.waitpid(terminal.pid, os.WNOHANG)[0], f"a client's end by {how}")
        if terminal in group:
            group.pop(0).close()

    def idle(self, seconds: float) -> None:
        deadline = now() + seconds
        while now() < deadline:
            self.s.term.pump(0.02)
            for guest in self.guests:
                guest.pump(0.001)

    def until(self, done: Callable[[], object], what: str) -> None:
        deadline = now() + PATIENCE
        while not done():
            if now() > deadline:
                raise TimeoutError(f"{what} took over {PATIENCE} s")
            self.idle(0.02)

    def verbs(self, *commands: list[str]) -> str:
        words = [word for command in commands for word in (*command, ";")][:-1]
        with tempfile.TemporaryFile("w+") as out:
            verb = subprocess.Popen([*self.s.argv(""), *words], env=self.s.env, cwd=self.s.home,
                                    stdin=subprocess.DEVNULL, stdout=out, stderr=out)
            self.until(lambda: verb.poll() is not None, words[0])
            out.seek(0)
            if verb.returncode:
                raise AssertionError(f"gatemux {' '.join(words)}: {out.read()}")
            return out.read()

    def panes(self, fact: str = "#{pane_id}") -> list[str]:
        return self.verbs(["list-panes", "-s", "-t", "farm", "-F", fact]).split()

    def some(self, count: int, fact: str = "#{pane_id}") -> list[str]:
        return self.rng.sample(self.panes(fact), count)

    def fill(self) -> None:
        """Brings the farm back to its size: by splits where there is room, else by new windows."""
        windows = Counter(self.panes("#{window_id}"))
        missing, commands = self.size - windows.total(), []
        while missing > 0:
            window, count = windows.popitem() if windows else ("farm:", 0)
            if count == 0:
                commands.append(["new-window", "-t", "farm:"])
                missing, count = missing - 1, 1
            for _ in range(min(missing, PANES_A_WINDOW - count)):
                commands += [["resize-window", "-t", window, "-x", "200", "-y", "50"],
                             ["select-layout", "-t", window, "tiled"],
                             ["split-window", self.rng.choice(["-h", "-v"]), "-t", window],
                             ["set", "-wu", "-t", window, "window-size"]]
                missing -= 1
        if commands:
            self.verbs(*commands)

    def close_all_but(self, kept: list[str]) -> None:
        everywhere = self.verbs(["list-panes", "-a", "-F", "#{pane_id}"]).split()
        if others := [pane for pane in everywhere if pane not in [self.desk, *kept]]:
            self.verbs(*(["kill-pane", "-t", pane] for pane in others))

    def cpu(self) -> float:
        """CPU seconds of this script, the server and all that they have started."""
        ticks = (sum(map(int, stat(pid)[11:15])) for pid in descendants({os.getpid()}))
        return sum(ticks) / os.sysconf("SC_CLK_TCK")

    def usage(self) -> Usage:
        pid = int(self.server)
        status = dict(line.split(":", 1) for line in proc(pid, "status").splitlines())
        return Usage(int(status["VmRSS"].split()[0]) / 1024, int(status["Threads"]),
                     len(os.listdir(f"/proc/{pid}/fd")),
                     len(descendants({os.getpid()}) - {os.getpid(), pid, self.s.term.pid}))

    def holdings(self) -> Counter[str]:
        """The server's threads and descriptors by name, to say which have piled up."""
        server = Path("/proc", self.server)
        return Counter([*(name.read_text().strip() for name in server.glob("task/*/comm")),
                        *(os.readlink(link).split(":[")[0] for link in server.glob("fd/*"))])

    def round(self, size: int, seconds: float) -> Usage:
        """Takes each kind of step and opens each panel, then goes on at random. Gives the peak."""
        start, cpu, peak = now(), self.cpu(), self.usage()
        self.size, due = size, [*self.weights, *[self.panel] * (len(PANELS) - 1)]
        self.verbs(["new-session", "-d", "-s", "farm"])
        self.fill()
        while due or now() - start < seconds:
            step = due.pop() if due else self.rng.choices(*zip(*self.weights.items()))[0]
            self.steps[step.__name__] += 1
            step()
            peak = Usage(*map(max, astuple(peak), astuple(self.usage())))
            self.idle((self.cpu() - cpu) / self.cores - (now() - start))
        for group in (self.guests, self.stuck):
            while group:
                self.part(group, "kill")
        # What was copied is the user's text, which the server rightly keeps until it is deleted.
        for name in self.verbs(["list-buffers", "-F", "#{buffer_name}"]).split():
            self.verbs(["delete-buffer", "-b", name])
        self.close_all_but([])
        return peak

    def rest(self, enough: Callable[[Usage], bool]) -> Usage:
        deadline = now() + LONGEST_REST
        while True:
            self.idle(1)
            with suppress(ChildProcessError):  # what killed shells left has become this script's
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            if enough(usage := self.usage()) or now() > deadline:
                return usage

    def log_faults(self) -> list[str]:
        self.verbs(["audit", "verify"])
        logged = map(json.loads, self.verbs(["audit", "--json"]).splitlines())
        lost = self.rows - Counter((row["command"], row["outcome"]) for row in logged)
        faults = [f"no row says that {command} was {outcome}" for command, outcome in lost]
        survived = self.s.home / ".state/gatemux/server.log"
        return faults + ([f"server.log:\n{survived.read_text()}"] if survived.exists() else [])


def show(label: str, usage: Usage) -> Usage:
    print(f"{label:<18}" + "".join(f"{value:>13.0f}" for value in astuple(usage)), flush=True)
    return usage


def wear(soak: Soak, minutes: float, spare_mb: float) -> list[str]:
    print(" " * 18 + "".join(f"{name:>13}" for name in vars(soak.usage())))
    show("new server", soak.usage())
    soak.round(FIRST_PANES, 0)
    baseline = last = show("baseline", soak.rest(lambda _: False))
    held, rounds = soak.holdings(), math.ceil(minutes / ROUND_MINUTES)
    for number in range(1, rounds + 1):
        show(f"round {number}, peak", soak.round(PANES, minutes * 60 / rounds))
        last = show(f"round {number}, at rest", soak.rest(lambda u: not u.over(baseline, spare_mb)))
    gained = soak.holdings() - held
    soak.prove_desk()
    faults = last.over(baseline, spare_mb)
    return faults + [f"gained: {dict(gained)}"] * bool(faults and gained)


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--minutes", type=float, default=30, help="of work; rests come on top")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cores", type=float, default=0.5, help="the average load to keep to")
    parser.add_argument("--spare-mb", type=float, default=32, help="memory allowed over baseline")
    args = parser.parse_args()
    if "gatemux" not in available():
        parser.error("set GATEMUX to the launcher")
    ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER: orphans stay countable
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that clean-up runs
    with (tempfile.TemporaryDirectory(prefix="soak") as root,
          closing(Session("gatemux", Path(root) / "home")) as session):
        soak = Soak(session.ready(), Bench(Path(root), args.seed, 1, ()), args.cores)
        soak.verbs(["profile", "work"])
        try:
            faults = wear(soak, args.minutes, args.spare_mb)
        except (AssertionError, TimeoutError) as stopped:
            faults = [f"step {soak.steps.total()}: {stopped}",
                      soak.verbs(["capture-pane", "-p", "-t", soak.desk]).rstrip()]
        faults += soak.log_faults()
        print(", ".join(f"{count} {name}" for name, count in soak.steps.most_common()))
    print(*faults or ["passed"], sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
