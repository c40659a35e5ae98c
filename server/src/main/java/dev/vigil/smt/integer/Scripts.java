package dev.vigil.smt.integer;

import com.microsoft.z3.Native;
import com.microsoft.z3.Z3Exception;
import dev.vigil.smt.Solver.Answer;
import dev.vigil.source.MalformedText;
import java.util.List;

/** Lets Z3 read SMT-LIB text itself, which confirms an answer without trusting our reading. */
public final class Scripts {
  private Scripts() {}

  /**
   * Unsatisfiable only if each of the scripts is.
   *
   * @param scripts declarations and assertions, and no other command
   * @param nonlinear whether to use Z3's full tactics, which are slower to set up
   * @throws MalformedText with Z3's words, if it cannot read one
   */
  public static Answer check(List<String> scripts, boolean nonlinear, int milliseconds) {
    for (String script : scripts) {
      try (Z3Context z3 = new Z3Context()) {
        long solver = nonlinear ? Native.mkSolver(z3.handle) : Native.mkSimpleSolver(z3.handle);
        Native.solverIncRef(z3.handle, solver);
        try {
          z3.limit(solver, 0, milliseconds);
          Native.solverFromString(z3.handle, solver, script);
          Answer answer = IntegerSolver.answer(Native.solverCheck(z3.handle, solver));
          if (answer != Answer.UNSATISFIABLE) {
            return answer;
          }
        } catch (Z3Exception e) {
          throw new MalformedText(1, "Z3 rejects the file: " + e.getMessage());
        } finally {
          Native.solverDecRef(z3.handle, solver);
        }
      }
    }
    return Answer.UNSATISFIABLE;
  }
}
