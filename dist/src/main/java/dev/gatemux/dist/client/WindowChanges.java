package dev.gatemux.dist.client;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;

/** Hears SIGWINCH. The JDK's signal class is reached by name, as the compiler warns of any use. */
final class WindowChanges {
  private WindowChanges() {}

  static void onEach(Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      InvocationHandler call =
          (_, _, _) -> {
            action.run();
            return null;
          };
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance("WINCH"),
              Proxy.newProxyInstance(
                  WindowChanges.class.getClassLoader(), new Class<?>[] {handler}, call));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this Java runtime cannot handle signals", e);
    }
  }
}
