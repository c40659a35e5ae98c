package dev.vigil.frontend.c;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;

/**
 * The functions of {@code clang-c/Index.h} that are called. A shape lists the parameters and then
 * the result: {@code i} is an int, {@code l} a pointer or a 64-bit integer, {@code d} a double,
 * {@code v} nothing, and a digit a struct of that many words. Few distinct shapes link quickly.
 */
enum ClangFunction {
  CREATE_INDEX("createIndexWithOptions", "l:l"),
  PARSE("parseTranslationUnit2", "llliliil:i"),
  REPARSE("reparseTranslationUnit", "lili:i"),
  DISPOSE_UNIT("disposeTranslationUnit", "l:v"),
  UNIT_CURSOR("getTranslationUnitCursor", "l:4"),
  TARGET("getTranslationUnitTargetInfo", "l:l"),
  POINTER_WIDTH("TargetInfo_getPointerWidth", "l:i"),
  DISPOSE_TARGET("TargetInfo_dispose", "l:v"),
  FILE_NAME("getFileName", "l:2"),
  STRING("getCString", "2:l"),
  DISPOSE_STRING("disposeString", "2:v"),
  DIAGNOSTIC_COUNT("getNumDiagnostics", "l:i"),
  DIAGNOSTIC("getDiagnostic", "li:l"),
  DIAGNOSTIC_SEVERITY("getDiagnosticSeverity", "l:i"),
  DIAGNOSTIC_LOCATION("getDiagnosticLocation", "l:3"),
  DIAGNOSTIC_TEXT("getDiagnosticSpelling", "l:2"),
  DISPOSE_DIAGNOSTIC("disposeDiagnostic", "l:v"),
  EXTENT("getCursorExtent", "4:3"),
  FILE_LOCATION("getFileLocation", "3llll:v"),
  EXPANSION_LOCATION("getExpansionLocation", "3llll:v"),
  SPELLING_LOCATION("getSpellingLocation", "3llll:v"),
  PRESUMED_LOCATION("getPresumedLocation", "3lll:v"),
  TOKENIZE("tokenize", "l3ll:v"),
  TOKEN_TEXT("getTokenSpelling", "l3:2"),
  DISPOSE_TOKENS("disposeTokens", "lli:v"),
  VISIT_CHILDREN("visitChildren", "4ll:i"),
  VISIT_FIELDS("Type_visitFields", "3ll:i"),
  DEFINITION("getCursorDefinition", "4:4"),
  FIRST_DECLARATION("getCanonicalCursor", "4:4"),
  PARENT("getCursorSemanticParent", "4:4"),
  INITIALIZER("Cursor_getVarDeclInitializer", "4:4"),
  PARAMETER_COUNT("Cursor_getNumArguments", "4:i"),
  PARAMETER("Cursor_getArgument", "4i:4"),
  LINKAGE("getCursorLinkage", "4:i"),
  STORAGE_CLASS("Cursor_getStorageClass", "4:i"),
  FIELD_OFFSET("Cursor_getOffsetOfField", "4:l"),
  FIELD_WIDTH("getFieldDeclBitWidth", "4:i"),
  ENUM_VALUE("getEnumConstantDeclValue", "4:l"),
  ENUM_TYPE("getEnumDeclIntegerType", "4:3"),
  CURSOR_TYPE("getCursorType", "4:3"),
  CANONICAL_TYPE("getCanonicalType", "3:3"),
  TYPE_DECLARATION("getTypeDeclaration", "3:4"),
  TYPE_TEXT("getTypeSpelling", "3:2"),
  TYPE_SIZE("Type_getSizeOf", "3:l"),
  POINTEE_TYPE("getPointeeType", "3:3"),
  ELEMENT_TYPE("getElementType", "3:3"),
  ELEMENT_COUNT("getNumElements", "3:l"),
  ATOMIC_VALUE_TYPE("Type_getValueType", "3:3"),
  RESULT_TYPE("getResultType", "3:3"),
  PARAMETER_TYPE_COUNT("getNumArgTypes", "3:i"),
  PARAMETER_TYPE("getArgType", "3i:3"),
  PRINTING_POLICY("getCursorPrintingPolicy", "4:l"),
  SET_PRINTING_POLICY("PrintingPolicy_setProperty", "lii:v"),
  DISPOSE_PRINTING_POLICY("PrintingPolicy_dispose", "l:v"),
  PRINT("getCursorPrettyPrinted", "4l:2"),
  EVALUATE("Cursor_Evaluate", "4:l"),
  EVALUATED_KIND("EvalResult_getKind", "l:i"),
  EVALUATED_INTEGER("EvalResult_getAsLongLong", "l:l"),
  EVALUATED_FLOAT("EvalResult_getAsDouble", "l:d"),
  DISPOSE_EVALUATED("EvalResult_dispose", "l:v");

  final String symbol;
  final String shape;

  ClangFunction(String name, String shape) {
    this.symbol = "clang_" + name;
    this.shape = shape;
  }

  static FunctionDescriptor describe(String shape) {
    MemoryLayout[] parameters = new MemoryLayout[shape.indexOf(':')];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = layout(shape.charAt(i));
    }
    char result = shape.charAt(shape.length() - 1);
    return result == 'v'
        ? FunctionDescriptor.ofVoid(parameters)
        : FunctionDescriptor.of(layout(result), parameters);
  }

  private static MemoryLayout layout(char code) {
    return switch (code) {
      case 'i' -> ValueLayout.JAVA_INT;
      case 'l' -> ValueLayout.JAVA_LONG;
      case 'd' -> ValueLayout.JAVA_DOUBLE;
      default ->
          MemoryLayout.structLayout(MemoryLayout.sequenceLayout(code - '0', ValueLayout.JAVA_LONG));
    };
  }
}
