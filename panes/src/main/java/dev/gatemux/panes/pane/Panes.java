package dev.gatemux.panes.pane;

import dev.gatemux.gate.passage.Gate;
import dev.gatemux.gate.passage.HostNames;
import dev.gatemux.panes.hold.exact.HookFiles;
import dev.gatemux.panes.os.EventLoop;
import dev.gatemux.panes.pty.RightOfWay;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Opens panes, and holds what they share. Make one for each server. */
public final class Panes {
  final EventLoop loop;
  final RightOfWay way;
  final Gate gate;
  final HostNames hostNames;
  final HookFiles hookFiles;
  private final Set<Pane> open = new HashSet<>();

  public Panes(EventLoop loop, Gate gate, HostNames hostNames, HookFiles.Folder socketFolder) {
    this.loop = loop;
    this.way = new RightOfWay(loop);
    this.gate = gate;
    this.hostNames = hostNames;
    this.hookFiles = new HookFiles(socketFolder);
    gate.controls()
        .onChange(() -> loop.execute(() -> List.copyOf(open).forEach(Pane::rulesChanged)));
  }

  /** The listener hears nothing before this returns. */
  public Pane open(PaneSpec spec, Pane.Listener listener) throws IOException {
    Pane pane = new Pane(this, spec, listener);
    open.add(pane);
    return pane;
  }

  public EventLoop loop() {
    return loop;
  }

  void ended(Pane pane) {
    open.remove(pane);
  }
}
