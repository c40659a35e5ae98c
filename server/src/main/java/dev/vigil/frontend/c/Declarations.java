package dev.vigil.frontend.c;

import dev.vigil.ir.Linkage;
import dev.vigil.ir.Place;
import dev.vigil.ir.Signature;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers questions about the declarations of one parse, and gives them their symbols. */
final class Declarations {
  // The values of CXLinkageKind, CX_StorageClass, CXCursorKind and CXPrintingPolicyProperty.
  private static final int TERSE_OUTPUT = 17;
  private static final int ENUM_CURSOR = 5;
  private static final int NO_LINKAGE = 1;
  private static final int INTERNAL_LINKAGE = 2;
  private static final int EXTERN = 2;
  private static final int STATIC = 3;
  private static final int INVALID_CURSOR = 70;
  private static final int BLOCK_CURSOR = 202;
  private static final int FIRST_ATTRIBUTE_CURSOR = 400;
  private static final int LAST_ATTRIBUTE_CURSOR = 499;

  private static final Pattern OTHER_NAME = Pattern.compile("\\b(?:alias|asm) ?\\(\"(\\w+)\"");

  /**
   * A function as its callers see it.
   *
   * @param isCompileTimeAssertion whether a program that still calls it once optimised is rejected
   */
  record Callable(
      Signature signature, Linkage linkage, boolean neverReturns, boolean isCompileTimeAssertion) {}

  private final TranslationUnit unit;
  private final Positions positions;
  private final CTypes types;
  private final Map<Decl, Callable> callables = new HashMap<>();
  private final Map<Decl, Place.Global> globals = new HashMap<>();
  private final Map<String, Decl> mentioned = new HashMap<>();

  Declarations(TranslationUnit unit, Positions positions, CTypes types) {
    this.unit = unit;
    this.positions = positions;
    this.types = types;
  }

  /** The name in the source of the function or file-scope variable with this symbol. */
  static String nameOf(String symbol) {
    int end = symbol.indexOf('@');
    return end < 0 ? symbol : symbol.substring(0, end);
  }

  /** A declaration of everything that has been given a symbol so far. */
  Map<String, Decl> mentioned() {
    return mentioned;
  }

  Callable callable(Decl function) {
    return callables.computeIfAbsent(function, this::describe);
  }

  private Callable describe(Decl function) {
    // Another file may replace a weak alias, which is how programs give a function a default.
    boolean isWeak = attributes(function).stream().anyMatch(Decl.Attribute::isWeak);
    Decl target = isWeak ? function : targetOf(function);
    Decl definition = definition(target);
    Decl fullest = definition == null ? function : definition;
    Decl named = definition == null ? function : target;
    CTypes.Prototype prototype = types.prototype(fullest.type());
    boolean neverReturns = prototype.neverReturns();
    boolean diagnosed = false;
    for (Decl.Attribute attribute : attributes(fullest)) {
      neverReturns |= attribute.isNoReturn();
      diagnosed |= attribute.isDiagnostic();
    }
    String name = function.name();
    Linkage linkage = linkage(named);
    String symbol = symbol(named.name(), linkage, fullest);
    mentioned.put(symbol, fullest);
    return new Callable(
        new Signature(symbol, name, List.of(name), prototype.parameters(), List.of()),
        linkage,
        neverReturns,
        diagnosed && definition == null && prototype.parameters().isEmpty());
  }

  /** For a variable that {@linkplain #hasLinkage has linkage}. */
  Place.Global global(Decl variable) {
    return globals.computeIfAbsent(
        variable,
        _ -> {
          Decl target = targetOf(variable);
          Linkage linkage = linkage(target);
          String symbol = symbol(target.name(), linkage, first(target));
          mentioned.putIfAbsent(symbol, target);
          return new Place.Global(symbol, target.name(), linkage);
        });
  }

  /** What an alias is another name for, if this parse declares that; otherwise the same. */
  private Decl targetOf(Decl decl) {
    Set<String> seen = new HashSet<>();
    Decl target = decl;
    while (seen.add(target.name())) {
      Decl alias = Objects.requireNonNullElse(definition(target), target);
      if (attributes(alias).stream().anyMatch(Decl.Attribute::isRenaming)) {
        Matcher other = OTHER_NAME.matcher(print(alias));
        String name = other.find() ? other.group(1) : "";
        target =
            parsed().stream()
                .filter(each -> each.kind() == decl.kind() && each.name().equals(name))
                .findFirst()
                .orElse(target);
      }
    }
    return target;
  }

  private String symbol(String name, Linkage linkage, Decl home) {
    return linkage == Linkage.EXTERNAL
        ? name
        : name + "@" + positions.path(positions.expanded(home.location()).file());
  }

  private Linkage linkage(Decl decl) {
    return number(ClangFunction.LINKAGE, decl) == INTERNAL_LINKAGE
        ? Linkage.INTERNAL
        : Linkage.EXTERNAL;
  }

  boolean hasLinkage(Decl variable) {
    return number(ClangFunction.LINKAGE, variable) > NO_LINKAGE;
  }

  /** For a variable that is declared in a function. */
  boolean isAutomatic(Decl variable) {
    int storage = number(ClangFunction.STORAGE_CLASS, variable);
    return storage != STATIC && storage != EXTERN;
  }

  /** A variable that is neither initialised nor {@code extern} counts as its own definition. */
  @Nullable Decl definition(Decl decl) {
    long[] found = ask(ClangFunction.DEFINITION, decl);
    if ((int) found[0] != INVALID_CURSOR) {
      return new Decl(found[1]);
    }
    boolean tentative =
        decl.kind() == Decl.Kind.VARIABLE && number(ClangFunction.STORAGE_CLASS, decl) != EXTERN;
    return tentative ? decl : null;
  }

  @Nullable Node initializer(Decl variable) {
    long[] found = ask(ClangFunction.INITIALIZER, variable);
    return (int) found[0] == INVALID_CURSOR ? null : Node.at(found[2]);
  }

  @Nullable Node body(Decl function) {
    List<long[]> children = unit.children(unit.cursor(function), 0, Integer.MAX_VALUE);
    return children.isEmpty() || (int) children.getLast()[0] != BLOCK_CURSOR
        ? null
        : Node.at(children.getLast()[2]);
  }

  List<Decl> parameters(Decl function) {
    List<Decl> parameters = new ArrayList<>();
    for (int i = 0, count = number(ClangFunction.PARAMETER_COUNT, function); i < count; i++) {
      parameters.add(new Decl(unit.struct(ClangFunction.PARAMETER, unit.cursor(function), i)[1]));
    }
    return parameters;
  }

  Decl first(Decl decl) {
    return new Decl(ask(ClangFunction.FIRST_DECLARATION, decl)[1]);
  }

  /** As clang prints it: macros expanded, with its own attributes and no body. */
  String print(Decl decl) {
    long[] cursor = unit.cursor(decl);
    long policy = unit.word(ClangFunction.PRINTING_POLICY, (Object) cursor);
    unit.call(ClangFunction.SET_PRINTING_POLICY, policy, TERSE_OUTPUT, 1);
    String text = unit.string(ClangFunction.PRINT, cursor, policy);
    unit.call(ClangFunction.DISPOSE_PRINTING_POLICY, policy);
    return text;
  }

  /** The enumerators and typedefs at file scope, by name. Slow, as {@link #all} is. */
  Map<String, Decl> enumeratorsAndTypedefs() {
    Map<String, Decl> named = new HashMap<>();
    for (long[] cursor : unit.children(unit.root(), 0, Integer.MAX_VALUE)) {
      List<long[]> candidates =
          (int) cursor[0] == ENUM_CURSOR
              ? unit.children(cursor, 0, Integer.MAX_VALUE)
              : List.of(cursor);
      for (long[] each : candidates) {
        if ((int) each[0] == Decl.Kind.ENUMERATOR.cursorKind
            || (int) each[0] == Decl.Kind.TYPEDEF.cursorKind) {
          named.put(new Decl(each[1]).name(), new Decl(each[1]));
        }
      }
    }
    return named;
  }

  List<Decl.Attribute> attributes(Decl decl) {
    if (!decl.hasAttributes()) {
      return List.of();
    }
    return unit.children(unit.cursor(decl), FIRST_ATTRIBUTE_CURSOR, LAST_ATTRIBUTE_CURSOR).stream()
        .map(cursor -> new Decl.Attribute(cursor[2]))
        .toList();
  }

  long enumeratorValue(Decl enumerator) {
    return unit.word(ClangFunction.ENUM_VALUE, (Object) unit.cursor(enumerator));
  }

  /** The functions and variables at file scope, except those of the preamble. */
  List<Decl> parsed() {
    return new Decl(unit.root()[1]).parsedMembers();
  }

  /** The same with the preamble's, which is slow as they have to be loaded. */
  List<Decl> all() {
    return unit.children(unit.root(), 0, Integer.MAX_VALUE).stream()
        .filter(
            cursor ->
                (int) cursor[0] == Decl.Kind.FUNCTION.cursorKind
                    || (int) cursor[0] == Decl.Kind.VARIABLE.cursorKind)
        .map(cursor -> new Decl(cursor[1]))
        .toList();
  }

  private long[] ask(ClangFunction question, Decl decl) {
    return unit.struct(question, (Object) unit.cursor(decl));
  }

  private int number(ClangFunction question, Decl decl) {
    return unit.integer(question, (Object) unit.cursor(decl));
  }
}
