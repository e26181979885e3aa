package dev.gatemux.tui.widget;

import com.googlecode.lanterna.gui2.BorderLayout;
import com.googlecode.lanterna.gui2.Component;
import com.googlecode.lanterna.gui2.Panel;

/** Components along the edges, each at the size that it asks for, and one that gets the rest. */
public final class Dock extends Panel {
  public Dock(Component centre) {
    super(new BorderLayout());
    with(centre, BorderLayout.Location.CENTER);
  }

  public Dock top(Component component) {
    return with(component, BorderLayout.Location.TOP);
  }

  public Dock bottom(Component component) {
    return with(component, BorderLayout.Location.BOTTOM);
  }

  public Dock left(Component component) {
    return with(component, BorderLayout.Location.LEFT);
  }

  public Dock right(Component component) {
    return with(component, BorderLayout.Location.RIGHT);
  }

  private Dock with(Component component, BorderLayout.Location location) {
    addComponent(component, location);
    setPreferredSize(getLayoutManager().getPreferredSize(getChildrenList()));
    return this;
  }
}
