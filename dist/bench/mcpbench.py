#!/usr/bin/env python3
"""What an allowed MCP call adds to the command itself (Linux, Python 3.11+, stdlib).

gatemux, from $GATEMUX, is attached to a real pty in a scratch HOME, and `gatemux mcp` is called
over its pipes. A call is timed from the request's write to the response's arrival. The command
itself is timed in a bare bash on pipes, turn about with the calls.
"""
import argparse
import json
import select
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from muxbench import Session, Terminal, available, now, percentiles

COMMAND = "cat note"
CALLS = {
    "run_command": lambda turn: {"command": COMMAND},
    "read_file": lambda turn: {"path": "note"},
    "write_file": lambda turn: {"path": "draft", "content": f"turn {turn}\n"},
}


def exchange(program: subprocess.Popen, line: str, screen: Terminal) -> tuple[float, bytes]:
    """Seconds until a line comes back, and that line. The screen is drained meanwhile."""
    start = now()
    program.stdin.write(line.encode() + b"\n")
    program.stdin.flush()
    while program.stdout not in select.select([program.stdout, screen.fd], [], [], 30)[0]:
        if now() - start > 30:
            raise TimeoutError(f"no answer to {line}")
        screen.pump(0.00001)
    return now() - start, program.stdout.readline()


def request(mcp: subprocess.Popen, method: str, params: dict, screen: Terminal) -> float:
    message = {"jsonrpc": "2.0", "id": time.monotonic_ns(), "method": method, "params": params}
    seconds, line = exchange(mcp, json.dumps(message), screen)
    response = json.loads(line)
    if "result" not in response or response["result"].get("isError"):
        raise RuntimeError(f"{params} failed: {response}")
    return seconds


def measure(session: Session, turns: int, pause: float) -> dict[str, float]:
    project = session.home / "project"
    project.mkdir()
    (project / "note").write_text("a line\n")
    pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=project, env=session.env)
    screen, samples = session.term, {name: [] for name in ["bare", *CALLS]}
    with (subprocess.Popen(["bash"], **pipes) as bash,
          subprocess.Popen(session.argv("mcp --permission-mode auto"), **pipes) as mcp):
        hello = {"protocolVersion": "2025-11-25", "capabilities": {},
                 "clientInfo": {"name": "bench", "version": "1"}}
        first = {"name": "run_command", "arguments": {"command": COMMAND}}
        figures = {"start_ms": request(mcp, "initialize", hello, screen) * 1e3,
                   "first_command_ms": request(mcp, "tools/call", first, screen) * 1e3}
        for turn in range(turns):
            screen.pump(pause)
            samples["bare"].append(exchange(bash, COMMAND, screen)[0])
            for name, arguments in CALLS.items():
                screen.pump(pause)
                call = {"name": name, "arguments": arguments(turn)}
                samples[name].append(request(mcp, "tools/call", call, screen))
    samples["added"] = [call - bare for call, bare in zip(samples["run_command"], samples["bare"])]
    for name, seconds in samples.items():
        figures |= percentiles(name, seconds)
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("--turns", type=int, default=100, help="calls of each tool")
    parser.add_argument("--pause", type=float, default=0.02, help="seconds between calls")
    args = parser.parse_args()
    if "gatemux" not in available():
        parser.error("set GATEMUX to the launcher")
    with tempfile.TemporaryDirectory(prefix="mb") as root:
        with closing(Session("gatemux", Path(root) / "home")) as session:
            for name, value in measure(session.ready(), args.turns, args.pause).items():
                print(f"{name:22}{value:8.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
