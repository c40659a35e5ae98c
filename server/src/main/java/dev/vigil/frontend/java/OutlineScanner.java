package dev.vigil.frontend.java;

import static org.eclipse.jdt.internal.compiler.parser.TerminalToken.TokenNameDOT;
import static org.eclipse.jdt.internal.compiler.parser.TerminalToken.TokenNameEOF;
import static org.eclipse.jdt.internal.compiler.parser.TerminalToken.TokenNameERROR;
import static org.eclipse.jdt.internal.compiler.parser.TerminalToken.TokenNameIdentifier;
import static org.eclipse.jdt.internal.compiler.parser.TerminalToken.TokenNameRPAREN;

import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.jdt.core.compiler.InvalidInputException;
import org.eclipse.jdt.internal.compiler.parser.Scanner;
import org.eclipse.jdt.internal.compiler.parser.TerminalToken;

/** Reads an {@link Outline} in one pass over the tokens. */
final class OutlineScanner {
  /** What is noted as a body opens, and restored as it closes whatever errors it holds. */
  private record BodyStart(
      int offset, int classes, int lambdas, int parentheses, boolean inTypeHeader) {}

  private final String text;
  private final Scanner scanner;

  private final StringBuilder packageName = new StringBuilder();
  private final List<String> topLevelTypes = new ArrayList<>();
  private final StringBuilder declarations = new StringBuilder();
  private final IntStream.Builder offsets = IntStream.builder();
  private final List<Outline.Mention> supertypes = new ArrayList<>();
  private final List<Integer> lambdas = new ArrayList<>();
  private final List<CharSequence> bodiesWithClasses = new ArrayList<>();
  private final List<CharSequence> bodiesWithLambdas = new ArrayList<>();
  private boolean isIrregular;
  private boolean usesLombok;

  private TerminalToken previous = TokenNameEOF;
  private boolean afterRecord;
  private boolean expectsTypeName;
  private boolean inPackage;
  private boolean inTypeHeader;
  private boolean inEnumConstants;
  private boolean inCaseLabel;
  private int typeDepth;
  private int bodyDepth;
  private BodyStart bodyStart = new BodyStart(0, 0, 0, 0, false);

  /** The names since {@code new}, until its arguments open. */
  private List<Outline.Mention> created = new ArrayList<>();

  private boolean inNew;

  /** For each open parenthesis, the names of the class whose arguments it holds. */
  private final Deque<List<Outline.Mention>> parentheses = new ArrayDeque<>();

  private List<Outline.Mention> justClosed = List.of();

  private OutlineScanner(String text, int level) {
    this.text = text;
    scanner = new Scanner(false, false, false, Jdt.version(level), null, null, false);
    scanner.setSource(text.toCharArray());
  }

  static Outline scan(String text, int level) {
    return new OutlineScanner(text, level).scan();
  }

  private Outline scan() {
    for (TerminalToken token = next(); token != TokenNameEOF; token = next()) {
      boolean wasInBody = bodyDepth > 0;
      read(token);
      if (!wasInBody || bodyDepth == 0) {
        offsets.add(scanner.startPosition);
        declarations.append(text, scanner.startPosition, end()).append(' ');
      }
      previous = token;
    }
    return new Outline(
        packageName.toString(),
        topLevelTypes,
        isIrregular || typeDepth + bodyDepth + parentheses.size() > 0,
        usesLombok,
        declarations.toString(),
        offsets.build().toArray(),
        supertypes,
        lambdas,
        bodiesWithClasses,
        bodiesWithLambdas);
  }

  private TerminalToken next() {
    try {
      return scanner.getNextToken();
    } catch (InvalidInputException reportedByTheParser) {
      return scanner.startPosition >= text.length() ? TokenNameEOF : TokenNameERROR;
    }
  }

  private int end() {
    return Math.min(scanner.currentPosition, text.length());
  }

  private void read(TerminalToken token) {
    boolean startsRecord = afterRecord && token == TokenNameIdentifier;
    afterRecord = is("record");
    if (startsRecord) {
      startType();
    }
    switch (token) {
      case TokenNameIdentifier -> identifier();
      case TokenNamepackage -> inPackage = declarations.isEmpty();
      case TokenNameclass, TokenNameinterface, TokenNameenum -> {
        if (previous != TokenNameDOT) {
          startType();
          inEnumConstants |= bodyDepth == 0 && token == TerminalToken.TokenNameenum;
        }
      }
      case TokenNamenew -> {
        inNew = true;
        created = new ArrayList<>();
      }
      case TokenNamecase, TokenNamedefault -> inCaseLabel = bodyDepth > 0;
      case TokenNameCOLON -> inCaseLabel = false;
      case TokenNameARROW, TokenNameCaseArrow -> {
        // A lambda in a guard ends the label early, but then the label's own arrow counts for it.
        if (!inCaseLabel) {
          lambdas.add(scanner.startPosition);
        }
        inCaseLabel = false;
      }
      case TokenNameCOLON_COLON -> lambdas.add(scanner.startPosition);
      case TokenNameLPAREN -> {
        parentheses.push(inNew ? created : List.of());
        inNew = false;
      }
      case TokenNameRPAREN -> justClosed = parentheses.isEmpty() ? List.of() : parentheses.pop();
      case TokenNameSEMICOLON -> {
        inPackage = false;
        inEnumConstants &= bodyDepth > 0;
        inTypeHeader = false;
        inNew = false;
        inCaseLabel = false;
      }
      case TokenNameLBRACE -> openBrace();
      case TokenNameRBRACE -> closeBrace();
      default -> {}
    }
  }

  private boolean is(String word) {
    return end() - scanner.startPosition == word.length()
        && text.startsWith(word, scanner.startPosition);
  }

  private void startType() {
    inTypeHeader = true;
    expectsTypeName = true;
  }

  private void identifier() {
    usesLombok |= is("lombok");
    if (inPackage) {
      packageName.append(packageName.isEmpty() ? "" : ".").append(name());
    } else if (inTypeHeader) {
      if (expectsTypeName && typeDepth == 0 && bodyDepth == 0) {
        topLevelTypes.add(name());
      }
      expectsTypeName = false;
      // The type's own name counts too: the constants of an enum extend it without naming it.
      supertypes.add(new Outline.Mention(name(), scanner.startPosition));
    } else if (inNew) {
      created.add(new Outline.Mention(name(), scanner.startPosition));
    }
  }

  private String name() {
    return new String(scanner.getCurrentIdentifierSource());
  }

  private void openBrace() {
    inNew = false;
    if (previous == TokenNameRPAREN) {
      supertypes.addAll(justClosed);
    }
    if (bodyDepth > 0) {
      bodyDepth++;
      inTypeHeader &= previous == TerminalToken.TokenNameLPAREN;
    } else if (inTypeHeader && parentheses.isEmpty()) {
      inTypeHeader = false;
      typeDepth++;
    } else {
      isIrregular |= typeDepth == 0 && parentheses.isEmpty();
      bodyDepth = 1;

      boolean isAnonymousClass =
          inEnumConstants || (previous == TokenNameRPAREN && !justClosed.isEmpty());
      bodyStart =
          new BodyStart(
              scanner.startPosition,
              isAnonymousClass ? -1 : supertypes.size(),
              lambdas.size(),
              parentheses.size(),
              inTypeHeader);
      inTypeHeader = false;
    }
  }

  private void closeBrace() {
    if (bodyDepth == 0) {
      isIrregular |= typeDepth == 0;
      typeDepth = Math.max(0, typeDepth - 1);
    } else if (--bodyDepth == 0) {
      if (supertypes.size() != bodyStart.classes()) {
        bodiesWithClasses.add(CharBuffer.wrap(text, bodyStart.offset(), end()));
      } else if (lambdas.size() != bodyStart.lambdas()) {
        bodiesWithLambdas.add(CharBuffer.wrap(text, bodyStart.offset(), end()));
      }
      while (parentheses.size() > bodyStart.parentheses()) {
        parentheses.pop();
      }
      inTypeHeader = bodyStart.inTypeHeader();
      expectsTypeName = false;
      inCaseLabel = false;
    }
  }
}
