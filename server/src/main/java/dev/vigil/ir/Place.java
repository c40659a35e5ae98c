package dev.vigil.ir;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A part of memory: a base, then field and index steps. {@code type} is what is stored there. */
public record Place(Base base, List<Step> steps, Type type) implements Serializable {
  public static Place of(Variable variable) {
    return new Place(new Local(variable), List.of(), variable.type());
  }

  public static Place at(Expr pointer, Type type) {
    return new Place(new Deref(pointer), List.of(), type);
  }

  public Place then(Step step, Type type) {
    List<Step> longer = new ArrayList<>(steps);
    longer.add(step);
    return new Place(base, List.copyOf(longer), type);
  }

  /** The member that it is, if its last step selects one. */
  public Optional<Field> member() {
    return !steps.isEmpty() && steps.getLast() instanceof Field field
        ? Optional.of(field)
        : Optional.empty();
  }

  /** That of a bit-field; otherwise 0. */
  public int bitWidth() {
    return member().map(Field::bitWidth).orElse(0);
  }

  public sealed interface Base extends Serializable {}

  public record Local(Variable variable) implements Base {}

  /**
   * A C global or static local, or a Java static field.
   *
   * @param symbol unique in the program
   * @param name as in the source
   */
  public record Global(String symbol, String name, Linkage linkage) implements Base {}

  public record Deref(Expr pointer) implements Base {}

  public sealed interface Step extends Serializable {}

  /**
   * A member of a struct, union or class. The name is empty for an anonymous member.
   *
   * @param owner the name of the type that declares it
   * @param bitOffset from the start of the owner, or -1 where the layout is hidden
   * @param bitWidth of a bit-field, otherwise 0
   */
  public record Field(String owner, String name, long bitOffset, int bitWidth) implements Step {}

  /**
   * Moves {@code index} elements along. The index has any integer type; the size is -1 where it is
   * hidden.
   *
   * @param length that of the declared array that it selects from, or -1
   */
  public record Index(Expr index, long elementSize, long length) implements Step {
    public Index(Expr index, long elementSize) {
      this(index, elementSize, -1);
    }
  }
}
