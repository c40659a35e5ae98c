package dev.vigil.frontend.java;

import java.util.Arrays;
import java.util.List;

/**
 * What a file's tokens alone say of it: enough to index a workspace without parsing it.
 *
 * @param isIrregular whether braces are unbalanced or methods stand outside any class, so that only
 *     a parser can tell its top-level types
 * @param declarations its tokens outside bodies. While they stay the same, so do all bindings.
 * @param declarationOffsets where each of those tokens starts
 * @param supertypes at least every place where a class names a direct supertype
 * @param lambdas at least the offset of every lambda and method reference
 * @param bodiesWithClasses the text of the bodies in which such a class stands
 * @param bodiesWithLambdas that of those with a lambda and no class
 */
@SuppressWarnings("ArrayRecordComponent")
record Outline(
    String packageName,
    List<String> topLevelTypes,
    boolean isIrregular,
    boolean usesLombok,
    String declarations,
    int[] declarationOffsets,
    List<Mention> supertypes,
    List<Integer> lambdas,
    List<CharSequence> bodiesWithClasses,
    List<CharSequence> bodiesWithLambdas) {
  record Mention(String simpleName, int offset) {}

  /** Where an offset in a declaration lies in a later version that has the same declarations. */
  int offsetIn(Outline later, int offset) {
    int found = Arrays.binarySearch(declarationOffsets, offset);
    int token = found >= 0 ? found : -found - 2;
    return token < 0
        ? offset
        : later.declarationOffsets[token] + offset - declarationOffsets[token];
  }

  boolean hasSameClasses(Outline other) {
    return declarations.equals(other.declarations)
        && bodiesWithClasses.equals(other.bodiesWithClasses)
        && bodiesWithLambdas.equals(other.bodiesWithLambdas);
  }
}
