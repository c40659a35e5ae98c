package dev.vigil.symbolic;

import dev.vigil.ir.Place;
import dev.vigil.ir.Printer;
import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import dev.vigil.smt.Term;
import dev.vigil.smt.Term.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The globals, functions, literals, classes and fields that runs on one program have met. */
public final class Statics {
  private static final long FIELD_SIZE = 8;

  /** Members that exist only in contracts lie far from any real one. */
  private static final long FIRST_GHOST = -(1L << 40);

  /** Something with an address that is the same in every run. */
  public sealed interface Item {}

  public record Variable(Place.Global global) implements Item {}

  public record Code(Signature function) implements Item {}

  public record Text(String text, Type.Pointer type) implements Item {}

  /** The object that a constant reference names. */
  public record Referent(Place.Global holder, Type type, @Nullable Term length) implements Item {}

  private final Map<String, Item> items = new HashMap<>();
  private final Map<String, Type> classes = new HashMap<>();
  private final Map<String, Long> offsets = new HashMap<>();
  private final Map<Long, String> names = new HashMap<>();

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
  long offsetOf(Place.Field field) {
    return place(
        field.owner() + "." + field.name(), field.name(), field.owner().isEmpty() ? -1 : 1);
  }

  /** A member that exists only in contracts. */
  static Place.Field ghost(String name) {
    return new Place.Field("", name, -1, 0);
  }

  public static boolean isGhost(long offset) {
    return offset <= FIRST_GHOST;
  }

  /** The field, or member of contracts, that lies at an offset. */
  public @Nullable String nameAt(long offset) {
    return names.get(offset);
  }

  private long place(String key, String name, int direction) {
    return offsets.computeIfAbsent(
        key,
        _ -> {
          long offset =
              direction * (-FIRST_GHOST + Integer.toUnsignedLong(key.hashCode()) * FIELD_SIZE);
          while (names.putIfAbsent(offset, name) != null) {
            offset += direction * FIELD_SIZE;
          }
          return offset;
        });
  }
}
