package dev.vigil.analysis;

import dev.vigil.ir.Function;
import dev.vigil.source.Cancellation;
import java.util.Optional;
import java.util.function.Consumer;

/** Stands around the analysis of one function, so that its failure costs no other. */
@FunctionalInterface
public interface Supervisor {
  /** Why the work was not finished, if it was not. */
  Optional<String> attempt(Function function, Consumer<Cancellation> work);

  /** Lets every failure through. */
  static Supervisor none(Cancellation cancellation) {
    return (_, work) -> {
      work.accept(cancellation);
      return Optional.empty();
    };
  }
}
