package dev.vigil.spec;

import dev.vigil.ir.Signature;
import dev.vigil.ir.Type;
import java.util.List;

/**
 * A contract and the functions that it is for.
 *
 * @param names each may hold {@code *} for any text
 * @param parameterTypes for each parameter, the class or Java integer type that it must be declared
 *     as, or empty
 * @param fallback whether it gives way to a body, instead of replacing it
 * @param onlyForProofs whether it has a precondition or a tag but no effect, so that monitors are
 *     better off without it
 */
public record Spec(
    List<String> names,
    List<String> parameterTypes,
    boolean variadic,
    boolean fallback,
    boolean onlyForProofs,
    Contract contract) {

  boolean fits(Signature signature, int argumentCount) {
    if (variadic ? argumentCount < parameterTypes.size() : argumentCount != parameterTypes.size()) {
      return false;
    }
    for (int i = 0; i < parameterTypes.size(); i++) {
      String wanted = parameterTypes.get(i);
      if (!wanted.isEmpty()
          && (i >= signature.parameters().size() || !fits(signature.parameters().get(i), wanted))) {
        return false;
      }
    }
    return true;
  }

  private static boolean fits(Type type, String wanted) {
    return isA(type, wanted)
        || ((type instanceof Type.Int || wanted.endsWith("[]"))
            && TypeNames.of(type, Notation.JML).equals(wanted));
  }

  public static boolean isA(Type type, String className) {
    return type instanceof Type.Pointer pointer
        && pointer.target() instanceof Type.Instance instance
        && instance.supertypes().contains(className);
  }
}
