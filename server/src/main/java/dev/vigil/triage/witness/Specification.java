package dev.vigil.triage.witness;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a witness's specification says about its trace.
 *
 * @param entry the function at which the program starts; may be empty
 * @param modelFunctions the note for each function that an automaton matches
 */
record Specification(String entry, Map<String, String> modelFunctions) {
  private static final Pattern ENTRY = Pattern.compile("init\\((\\w+)\\(\\)\\)");
  private static final Pattern ERROR = Pattern.compile("ERROR\\(\"(.+)\"\\)");
  private static final Pattern ASSIGNED = Pattern.compile("MATCH\\s*\\{\\S+\\s*=(\\S+)\\(.*\\)}");
  private static final Pattern CALLED = Pattern.compile("MATCH\\s*\\{(\\S+)\\(.*\\)}");

  static Specification of(List<String> texts) {
    String entry = "";
    Map<String, String> modelFunctions = new LinkedHashMap<>();
    for (String line : texts.stream().flatMap(String::lines).toList()) {
      entry = find(ENTRY, line, entry);
      String function = find(ASSIGNED, line, find(CALLED, line, ""));
      if (!function.isEmpty()) {
        modelFunctions.put(function, find(ERROR, line, function));
      }
    }
    return new Specification(entry, modelFunctions);
  }

  private static String find(Pattern pattern, String line, String otherwise) {
    Matcher matcher = pattern.matcher(line);
    return matcher.find() ? matcher.group(1) : otherwise;
  }
}
