package dev.vigil.ir;

import dev.vigil.source.Location;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One place where the source declares a function.
 *
 * @param location where its name starts
 * @param parameters a Java receiver first, as {@code this}; empty names for those that have none
 */
public record Declaration(
    Location location, List<Variable> parameters, Type result, boolean isDefinition)
    implements Serializable {
  /** What a call knows of a function whose source is not there. */
  public static Declaration of(Signature signature, Type result, Location location) {
    List<Variable> parameters =
        IntStream.range(0, signature.parameters().size())
            .mapToObj(i -> new Variable(i, "", signature.parameters().get(i)))
            .toList();
    return new Declaration(location, parameters, result, false);
  }

  /**
   * A C attribute or nullability qualifier, or a Java annotation.
   *
   * @param name without any package
   * @param position of the parameter that it is on, or {@link #FUNCTION}
   */
  public record Mark(String name, int position, List<Integer> arguments) implements Serializable {
    /** The position of one that is on the function or its result. */
    public static final int FUNCTION = -1;
  }
}
