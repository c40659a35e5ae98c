package dev.vigil.ir;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a call site knows of the function it names.
 *
 * @param symbol the key for {@link Program#function}
 * @param name as messages print it
 * @param specNames the names that a spec for it may stand under, the most specific first. In C that
 *     is its name. In Java it is {@code package.Class.method} for the receiver's static type and
 *     then each of its supertypes, with {@code new} as the name of a constructor.
 * @param parameters the declared ones, a receiver first; further arguments are variadic
 * @param exceptions what it declares that it throws
 */
public record Signature(
    String symbol,
    String name,
    List<String> specNames,
    List<Type> parameters,
    List<Type.Instance> exceptions)
    implements Serializable {
  /** How the symbol of a function starts whose declaration a front end could not find. */
  public static final String UNRESOLVED = "?.";

  private static final Pattern RETURNS_TWICE =
      Pattern.compile("(__builtin)?_*(sig)?setjmp|vfork|getcontext");

  @Override
  public int hashCode() {
    return symbol.hashCode();
  }

  /** Why nothing can be proved of what follows a call, if it may return a second time. */
  public Optional<String> secondReturn() {
    return RETURNS_TWICE.matcher(symbol).matches()
        ? Optional.of("the second return of " + name + " is not modelled")
        : Optional.empty();
  }

  /** If so, not even its spec is known: it may be the very function that unlocks its argument. */
  public boolean isUnresolved() {
    return symbol.startsWith(UNRESOLVED);
  }
}
