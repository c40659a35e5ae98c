package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Printer;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.smt.Interval;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The globals, functions, literals, classes and fields that runs on one program have met. */
public final class Statics {
  /** Fields lie far from the elements of arrays and from the members of structs. */
  private static final long FIRST_FIELD = 1L << 48;

  static final Interval GHOSTS = new Interval(Long.MIN_VALUE, -FIRST_FIELD + Long.BYTES);

  /** Something with an address that is the same in every run. */
  public sealed interface Item {}

  public record Variable(Place.Global global) implements Item {}

  public record Code(Signature function) implements Item {}

  public record Text(String text, Type.Pointer type) implements Item {}

  /** The object that a constant reference names. */
  public record Referent(Place.Global holder, Type type, @Nullable Term length) implements Item {}

  private final Map<String, Item> items = new HashMap<>();
  private final Map<String, Type> classes = new HashMap<>();

  Term addressOf(Item item, int bits) {
    String name =
        switch (item) {
          case Variable variable -> variable.global().symbol();
          case Code code -> code.function().symbol();
          case Text text -> Type.sizeOf(text.type().target()) + "\"" + text.text();
          case Referent referent -> "*" + referent.holder().symbol();
        };
    items.putIfAbsent(name, item);
    return Term.named(Op.GLOBAL, name, bits, List.of());
  }

  /** The part that a summary's terms need, so that it can serve another file. */
  public Statics about(Collection<Term> unknowns) {
    Statics part = new Statics();
    for (Term unknown : unknowns) {
      Optional.ofNullable(itemAt(unknown)).ifPresent(item -> part.items.put(unknown.name(), item));
      Optional.ofNullable(testedBy(unknown))
          .ifPresent(type -> part.classes.put(unknown.name(), type));
    }
    return part;
  }

  void adopt(Statics part) {
    part.items.forEach(items::putIfAbsent);
    part.classes.forEach(classes::putIfAbsent);
  }

  public @Nullable Item itemAt(Term base) {
    return base.op() == Op.GLOBAL ? items.get(base.name()) : null;
  }

  /** The name of the function that tests for a class. */
  String testFor(Type type) {
    String name = Unknowns.INSTANCE_OF + Printer.print(type);
    classes.putIfAbsent(name, type);
    return name;
  }

  public @Nullable Type testedBy(Term test) {
    return test.op() == Op.APPLY ? classes.get(test.name()) : null;
  }

  /** Lays out the fields of managed objects, by a hash so that no run depends on another. */
  static long offsetOf(Place.Field field) {
    long hash =
        (field.owner().hashCode() * 0x9E3779B97F4A7C15L + field.name().hashCode())
            * 0xC2B2AE3D27D4EB4FL;
    long offset = FIRST_FIELD + (hash >>> 12 << 3);
    return field.owner().isEmpty() ? -offset : offset;
  }

  /** A member that exists only in contracts. */
  static Place.Field ghost(String name) {
    return new Place.Field("", name, -1, 0);
  }
}
