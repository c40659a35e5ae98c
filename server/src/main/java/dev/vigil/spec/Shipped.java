package dev.vigil.spec;

import dev.vigil.ir.Declaration;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.source.FileKind;
import dev.vigil.source.Resources;
import dev.vigil.spec.Contract.Behavior;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The specs that come with Vigil. Each set is read when it is first needed. */
public final class Shipped {
  private static final class ForMonitors {
    static final List<Spec> SPECS = read("libc", "linux", "threads", "jdk");
  }

  private static final class ForC {
    static final Specs PROOFS =
        new Specs(read("proofs/libc", "proofs/posix", "proofs/linux", "proofs/conventions"));
    static final Specs BORROWED =
        new Specs(
            ForMonitors.SPECS.stream()
                .filter(spec -> !spec.fallback())
                .map(Shipped::borrow)
                .toList());
  }

  private static final class ForJava {
    static final Specs PROOFS = new Specs(read("proofs/java-lang", "proofs/java-util"));
  }

  private Shipped() {}

  public static List<Spec> forMonitors() {
    return ForMonitors.SPECS;
  }

  public static boolean includes(Contract contract) {
    return contract.location().file().startsWith("proofs/") || isOfCLibrary(contract);
  }

  /** Whether it is that of a function which the C library supplies. */
  public static boolean isOfCLibrary(Contract contract) {
    return contract.location().file().matches("(proofs/)?(libc|posix|threads)\\.spec");
  }

  /** The sets to search for a proof, in order. */
  static List<Specs> forProofs(Notation language) {
    return language == Notation.JML ? List.of(ForJava.PROOFS) : List.of(ForC.PROOFS, ForC.BORROWED);
  }

  /**
   * A program's own function is not the library's, whatever its name; and a class that extends a
   * collection keeps its size in fields of its own.
   */
  static boolean isMeantFor(Signature callee, Contract contract, Program program) {
    if (Notation.of(program) == Notation.JML) {
      String called = callee.specNames().getFirst();
      return called.contains(".Verifier.")
          || called.startsWith("org.cprover.")
          || (callee.symbol().startsWith("java.")
              && (called.startsWith("java.") || !callee.symbol().startsWith("java.util.")));
    }
    return callee.name().startsWith("__")
        || contract.effects().anyMatch(it -> it.kind().equals(Optional.of(EffectKind.ASSERTION)))
        || program.declarations(callee.symbol()).stream()
            .filter(Declaration::isDefinition)
            .allMatch(it -> FileKind.of(Path.of(it.location().file())) == FileKind.HEADER);
  }

  /** Monitors call a descriptor fresh, and know no sizes, so a proof takes no such word. */
  private static Spec borrow(Spec spec) {
    Contract contract = spec.contract();
    boolean makesObjects =
        contract.behaviors().stream()
            .flatMap(behavior -> behavior.ensures().stream())
            .anyMatch(it -> it instanceof SpecExpr.Fresh(SpecExpr.Deref _));
    Contract weaker =
        contract
            .with(
                makesObjects ? null : contract.assigns(),
                contract.behaviors().stream().map(Shipped::borrow).toList())
            .map(it -> it.contains(Shipped::existsOnlyInSpecs) ? SpecExpr.Literal.TRUE : it)
            .withSoundness(Soundness.INDEFINITE, Soundness.INDEFINITE);
    return new Spec(spec.names(), spec.parameterTypes(), spec.variadic(), false, true, weaker);
  }

  /** A lock must be there to be used. What a monitor calls freeing may only drop a reference. */
  private static Behavior borrow(Behavior behavior) {
    List<SpecExpr> requires =
        behavior.effects().stream()
            .filter(effect -> effect.name().matches("lock|lock_nested|unlock|init_lock"))
            .flatMap(effect -> effect.arguments().stream())
            .filter(SpecExpr.Parameter.class::isInstance)
            .<SpecExpr>map(lock -> new SpecExpr.Builtin(SpecExpr.Kind.VALID, lock))
            .distinct()
            .toList();
    List<Contract.Effect> effects =
        behavior.effects().stream()
            .filter(effect -> effect.kind().filter(kind -> kind != EffectKind.FREE).isPresent())
            .toList();
    return new Behavior(behavior.assumes(), requires, behavior.ensures(), null, effects);
  }

  static boolean existsOnlyInSpecs(SpecExpr expr) {
    return expr instanceof SpecExpr.Fresh
        || expr instanceof SpecExpr.GlobalAddress
        || expr instanceof SpecExpr.Member;
  }

  private static List<Spec> read(String... names) {
    List<Spec> specs = new ArrayList<>();
    for (String name : names) {
      SpecParser.Parsed parsed =
          SpecParser.file(name + ".spec", Resources.text("/specs/" + name + ".spec"));
      if (!parsed.problems().isEmpty()) {
        throw new IllegalStateException(parsed.problems().toString());
      }
      specs.addAll(parsed.specs());
    }
    return List.copyOf(specs);
  }
}
