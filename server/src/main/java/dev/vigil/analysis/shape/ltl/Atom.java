package dev.vigil.analysis.shape.ltl;

import java.util.List;

/** What stands between braces in a formula. Each prints as it would be written. */
public sealed interface Atom {
  /** One that is a single word. */
  enum Word implements Atom {
    TERMINATED("terminated"),
    VISITED("visited"),
    IDENTIC_NEIGHBOURS("identicNeighbours"),
    BTREE("btree"),
    BIMAP("bimap"),
    LOST("lost");

    private final String text;

    Word(String text) {
      this.text = text;
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** A variable or a constant, then fields. */
  record Operand(String variable, List<String> fields) {
    @Override
    public String toString() {
      return fields.isEmpty() ? variable : variable + "." + String.join(".", fields);
    }
  }

  record Comparison(Operand left, boolean equal, Operand right) implements Atom {
    @Override
    public String toString() {
      return left + (equal ? " == " : " != ") + right;
    }
  }

  /**
   * One or more links lead from one operand to the other.
   *
   * @param fields empty for all
   */
  record Reachable(Operand from, Operand to, List<String> fields) implements Atom {
    @Override
    public String toString() {
      String along = fields.isEmpty() ? "" : ",[" + String.join(",", fields) + "]";
      return "isReachable(" + from + "," + to + along + ")";
    }
  }

  record Language(String name) implements Atom {
    @Override
    public String toString() {
      return "L(" + name + ")";
    }
  }

  record Visited(Operand by) implements Atom {
    @Override
    public String toString() {
      return "visited(" + by + ")";
    }
  }

  default List<Operand> operands() {
    return switch (this) {
      case Word _, Language _ -> List.of();
      case Comparison comparison -> List.of(comparison.left, comparison.right);
      case Reachable reachable -> List.of(reachable.from, reachable.to);
      case Visited visited -> List.of(visited.by);
    };
  }
}
