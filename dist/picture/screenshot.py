#!/usr/bin/python3
"""Makes docs/screenshot.png from a real session of the packaged launcher.

    ./gatemux --version && dist/picture/screenshot.py

gatemux runs in a scratch home, inside a tmux that serves as its terminal. "prod-1" is a private
sshd that is reached through a pipe and kept in a scratch folder. The confirmation is never answered.
Needs tmux, git, openssh-server, python3-pil and fonts-dejavu-core.
"""
import getpass
import os
import shlex
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import cells

CHECKOUT = Path(__file__).resolve().parents[2]
LAUNCHER = Path(os.environ.get("GATEMUX", CHECKOUT / "dist/target/gatemux/bin/gatemux"))
COLS, ROWS = 116, 24
PATIENCE = 60  # seconds


class Desk:
    """A scratch user with a project, a production host and a terminal."""

    def __init__(self, root: Path):
        self.root = root
        self.home = root / "home"
        self.environment = {
            "HOME": str(self.home), "GATEMUX_TMPDIR": str(root), "SHELL": "/bin/bash",
            "PATH": f"{root}/bin:{LAUNCHER.parent}:/usr/bin:/bin", "LANG": "C.UTF-8",
            "COLORTERM": "truecolor", "GIT_CONFIG_NOSYSTEM": "1", "PAGER": "cat",
        }
        self.write("home/.bashrc", r"PS1='\[\e[1;34m\]\W\[\e[m\] $ '")
        self.write("home/.gitconfig", "[user]\nname = shop\nemail = shop@example.com")
        self.make_project()
        self.make_host()

    def write(self, name: str, text: str) -> Path:
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text + "\n")
        return file

    def run(self, *command, folder="home") -> str:
        return subprocess.run(command, cwd=self.root / folder, env=self.environment, check=True,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True).stdout

    def make_project(self):
        self.write("home/shop/deploy.yml", "replicas: 2")
        self.run("git", "init", "-qb", "main", folder="home/shop")
        for file, subject in [("cart.py", "Add the cart"), ("tax.py", "Round tax per line"),
                              ("export.py", "Export orders nightly")]:
            self.write(f"home/shop/{file}", "")
            self.run("git", "add", ".", folder="home/shop")
            self.run("git", "commit", "-qm", subject, folder="home/shop")
        self.write("home/shop/deploy.yml", "replicas: 3")

    def make_host(self):
        root = self.root
        for name in "exports/orders.csv", "releases/41/app", "uploads/logo.png":
            self.write(f"far/{name}", "")
        for key in "host", "client":
            self.run("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", root / key)
        self.write("known_hosts", "prod-1 " + (root / "host.pub").read_text())
        self.write("sshd_config", f"""
            HostKey {root}/host
            AuthorizedKeysFile {root}/client.pub
            StrictModes no
            PermitUserRC no
            PrintMotd no
            PrintLastLog no
            SetEnv HOME={root}/far
            ForceCommand cd && exec bash --norc -c "${{SSH_ORIGINAL_COMMAND:-PS1='prod-1:~$ ' exec bash --norc}}"
            """)
        self.write("ssh_config", f"""
            ProxyCommand /usr/sbin/sshd -i -f {root}/sshd_config
            IdentityFile {root}/client
            IdentitiesOnly yes
            UserKnownHostsFile {root}/known_hosts""")
        self.write("bin/ssh", f'#!/bin/sh\nexec /usr/bin/ssh -F {root}/ssh_config "$@"').chmod(0o700)

    def tmux(self, *arguments) -> str:
        return self.run("tmux", "-u", "-f", "/dev/null", "-S", self.root / "terminal", *arguments)

    def open(self, command: str):
        self.tmux("new-session", "-d", "-x", str(COLS), "-y", str(ROWS), "-c", self.home / "shop",
                  "TERM=xterm-256color " + command)

    def press(self, *keys: str, until: str):
        if keys:
            self.tmux("send-keys", *keys)
        deadline = time.monotonic() + PATIENCE
        while until not in (screen := self.tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                raise SystemExit(f"{until!r} did not appear:\n{screen}")
            time.sleep(0.1)

    def close(self):
        for command in [LAUNCHER], ["tmux", "-S", self.root / "terminal"]:
            subprocess.run([*command, "kill-server"], env=self.environment, capture_output=True)


def act(desk: Desk) -> str:
    desk.run(LAUNCHER, "host", "add-template")
    desk.open(shlex.quote(str(LAUNCHER)) + " new-session -s shop")
    desk.press(until="shop $")
    desk.press("git log --format=%s", "Enter", until="Add the cart")
    desk.press("git status -s", "Enter", until="M deploy.yml")
    desk.run(LAUNCHER, "split-window", "-h", "-l", "76", folder="home/shop")
    desk.press("ssh prod-1", "Enter", until="prod-1:~$")
    desk.press("ls", "Enter", until="releases")
    desk.press("rm -r uploads", "Enter", until="Run anyway")
    desk.press(until="destructive")
    return desk.tmux("capture-pane", "-peN")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        desk = Desk(Path(scratch))
        try:
            screen = act(desk)
        finally:
            desk.close()
    for private in {scratch, str(CHECKOUT), socket.gethostname(), getpass.getuser()} - {"root"}:
        if private in screen:
            raise SystemExit(f"the screen shows {private}")
    cells.paint(screen, COLS).save(CHECKOUT / "docs/screenshot.png", optimize=True)


if __name__ == "__main__":
    main()
