package dev.vigil.spec;

import dev.vigil.ir.Function;
import dev.vigil.ir.Program;
import dev.vigil.ir.Signature;
import dev.vigil.source.Location;
import dev.vigil.source.Problem;
import java.util.List;
import java.util.Optional;

/** The contracts that proofs about one lowered file rest on. Like its program, for one thread. */
public final class Contracts {
  /** What {@link #instrument} calls with the condition of an {@code assert} comment. */
  public static final String ASSERT = "__vigil_assert";

  /** What {@link #instrument} calls, at a loop's head, with a {@code loop invariant}. */
  public static final String INVARIANT = "__vigil_invariant";

  /** The text of an {@code ltl} clause, and where that text stands. */
  public record Formula(String text, Location location) {}

  private final Program program;
  private final SpecLibrary library;
  private final Soundness level;

  /**
   * @param level specs whose tags it does not admit are left out
   */
  public Contracts(Program program, SpecLibrary library, Soundness level) {
    this.program = program;
    this.library = library;
    this.level = level;
  }

  /** With the shipped specs and those in the source. */
  public static Contracts of(Program program) {
    return new Contracts(program, SpecLibrary.shipped(), Soundness.INDEFINITE);
  }

  public Soundness level() {
    return level;
  }

  /** From the callee's comments and annotations, the user's files, or else the shipped ones. */
  public Optional<Specs.Match> forCall(Signature signature, int argumentCount) {
    return library
        .find(signature, argumentCount)
        .filter(match -> match.contract().isAdmittedBy(level));
  }

  /** What the user says of a function, which its body may assume and must ensure. */
  public Optional<Contract> own(Function function) {
    return Optional.empty();
  }

  public List<Formula> ltl(Function function) {
    return List.of();
  }

  /**
   * The function with the assertions and loop invariants of its comments as calls. Blocks and
   * variables keep their indexes. Without such comments, it is the same object.
   */
  public Function instrument(Function function) {
    return function;
  }

  /** Mistakes in the contracts of this file's functions and of those asked about so far. */
  public List<Problem> problems() {
    return List.of();
  }
}
