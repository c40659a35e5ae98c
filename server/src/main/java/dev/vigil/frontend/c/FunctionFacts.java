package dev.vigil.frontend.c;

import dev.vigil.ir.GlobalDefinition;
import dev.vigil.ir.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What lowering a definition finds besides its code, shared with its statics' initialisers. */
final class FunctionFacts {
  final String symbol;

  final Map<Decl, Place.Global> staticLocals = new HashMap<>();

  /** The definitions of its static locals. */
  final List<GlobalDefinition> statics = new ArrayList<>();

  /** The numbers that stand for the addresses of labels, which count from 1. */
  final Map<Decl, Integer> labelAddresses = new LinkedHashMap<>();

  /** Whether {@code __LINE__} may have got into the code. */
  boolean usesLine;

  /** Whether {@code __COUNTER__} may have got into the code. */
  boolean usesCounter;

  /** Whether it calls an undeclared function, which declares it for the rest of the file. */
  boolean declaresImplicitly;

  FunctionFacts(String symbol) {
    this.symbol = symbol;
  }
}
