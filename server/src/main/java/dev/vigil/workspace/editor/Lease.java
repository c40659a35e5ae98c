package dev.vigil.workspace.editor;

import dev.vigil.ir.Body;
import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Program;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * The use of one parse, which can be taken back from the threads that have it. A solver's query
 * cannot be cut short, and the next parse must not wait for it, so the old analysis loses its
 * program instead and is cancelled when it next asks for anything.
 */
final class Lease {
  private boolean ended;

  /** All that is lent is used by one thread at a time. */
  Program lend(Program lent) {
    return (Program)
        Proxy.newProxyInstance(
            Program.class.getClassLoader(),
            new Class<?>[] {Program.class},
            (_, method, arguments) -> guarded(ask(lent, method, arguments)));
  }

  /** Returns once the front end is no longer in use. */
  synchronized void end() {
    ended = true;
  }

  private synchronized @Nullable Object ask(
      Program lent, Method method, Object @Nullable [] arguments) throws Throwable {
    requireValid();
    try {
      return method.invoke(lent, arguments);
    } catch (InvocationTargetException e) {
      throw Objects.requireNonNullElse(e.getCause(), e);
    }
  }

  /** An initialiser is lowered only when it is asked for, which is a use of the front end too. */
  private @Nullable Object guarded(@Nullable Object answer) {
    if (answer instanceof Optional<?> found && found.orElse(null) instanceof GlobalDefinition it) {
      return Optional.of(
          new GlobalDefinition(it.global(), it.type(), it.readOnly(), () -> initializer(it)));
    }
    return answer;
  }

  private synchronized Body initializer(GlobalDefinition global) {
    requireValid();
    return global.initializer().get();
  }

  private void requireValid() {
    if (ended) {
      throw new CancellationException();
    }
  }
}
