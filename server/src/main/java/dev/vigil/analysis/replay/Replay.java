package dev.vigil.analysis.replay;

import dev.vigil.ir.Span;
import dev.vigil.ir.Type;
import dev.vigil.ir.interpreter.Stop;
import dev.vigil.ir.interpreter.Thrown;
import dev.vigil.ir.interpreter.Value;
import dev.vigil.report.Offers;
import dev.vigil.source.Location;
import dev.vigil.spec.Contracts;
import dev.vigil.spec.Notation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** What came of running a scenario on the interpreter, which knows nothing of the proofs. */
public final class Replay {
  /** A scenario does not say which behaviour each callee took, so several are tried. */
  private static final int MAX_RUNS = 24;

  /**
   * The step that should fail.
   *
   * @param span the same, within its own function
   * @param isThrown whether it fails by throwing on purpose
   */
  public record Fault(Location location, Span span, boolean isThrown) {}

  private final Scenario scenario;
  private final Contracts contracts;
  private final boolean isConfirmed;
  private final boolean isBeyondTests;
  private final List<Scenario.Reply> replies;

  private Replay(Scenario scenario, Contracts contracts, Optional<Callees> failed) {
    this.scenario = scenario;
    this.contracts = contracts;
    this.isConfirmed = failed.isPresent();
    this.isBeyondTests = failed.filter(run -> run.isBeyondTests).isPresent();
    this.replies = failed.map(run -> run.chosen).orElse(scenario.replies);
  }

  public static Replay of(Scenario scenario, Contracts contracts, Fault fault) {
    Deque<List<Integer>> untried = new ArrayDeque<>(List.of(List.of()));
    for (int runs = 0; runs < MAX_RUNS && !untried.isEmpty(); runs++) {
      List<Integer> choices = untried.removeFirst();
      Callees callees = new Callees(scenario, contracts, fault.span(), choices);
      if (fails(scenario, contracts, callees, fault)) {
        return new Replay(scenario, contracts, Optional.of(callees));
      }
      for (int call = choices.size(); call < Math.min(callees.ways.size(), MAX_RUNS); call++) {
        for (int way = 1; way < callees.ways.get(call); way++) {
          List<Integer> next = new ArrayList<>(choices);
          next.addAll(Collections.nCopies(call - choices.size(), 0));
          next.add(way);
          untried.add(next);
        }
      }
    }
    return new Replay(scenario, contracts, Optional.empty());
  }

  /** Whether the run ended in that very step. If not, the bug may still be real. */
  public boolean isConfirmed() {
    return isConfirmed;
  }

  /**
   * Empty if no program can call the function, or make its callees do what is needed.
   *
   * @param finding where the bug is reported
   */
  public Optional<Offers.Test> test(Location finding, String message) {
    TestHeading heading = new TestHeading(scenario.function, finding, message, isConfirmed);
    if (isBeyondTests) {
      return Optional.empty();
    }
    return Notation.of(scenario.program) == Notation.JML
        ? JavaTest.of(scenario, heading, !replies.isEmpty())
        : Optional.of(new CTest(scenario, contracts, replies).write(heading));
  }

  private static boolean fails(
      Scenario scenario, Contracts contracts, Callees callees, Fault fault) {
    List<Value> arguments;
    try {
      arguments = setUp(scenario, callees.world);
    } catch (Stop | Thrown _) {
      return false;
    }
    try {
      callees.world.interpreter.call(contracts.instrument(scenario.function), arguments);
      return false;
    } catch (Thrown _) {
      return fault.isThrown();
    } catch (Stop stop) {
      return stop.kind() == Stop.Kind.UNDEFINED_BEHAVIOUR
          && stop.location()
              .filter(at -> at.file().equals(fault.location().file()))
              .filter(at -> at.line() <= fault.location().endLine())
              .filter(at -> at.endLine() >= fault.location().line())
              .isPresent();
    }
  }

  private static List<Value> setUp(Scenario scenario, World world) {
    List<Value> arguments =
        new ArrayList<>(Collections.nCopies(scenario.function.body().parameterCount(), Value.ZERO));
    Valuation values = new Valuation(world, scenario.typing, arguments);
    for (Scenario.Setting setting : scenario.settings()) {
      Value value = world.make(setting.type(), setting.value(), setting.length());
      values.write(setting.place(), value);
      if (setting.isObject() && setting.text() > 0) {
        Type element = values.elementOf(setting.place());
        world.fill(value, element, Value.of('a'), setting.text());
      }
    }
    return arguments;
  }
}
