package dev.vigil.triage.trace;

import dev.vigil.triage.trace.Element.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * A conversion with its arguments.
 *
 * @param droppedFunctions their calls are cut out, with all that happens in them
 */
public record Converter(
    Conversion conversion,
    ModelFunctions modelFunctions,
    Set<String> droppedFunctions,
    Set<Option> options) {
  private static final String ANY_DESCRIPTION = "property check description";

  public enum Option {
    /** Adds the notes; where a conversion has descriptions anyway, keeps no other kind. */
    NOTES,
    /** As {@link #NOTES}, for the warnings. */
    WARNINGS,
    /** Adds the descriptions, all under one text. */
    IGNORE_DESCRIPTION_TEXT,
    /** Makes {@code full} what it is in CVV, which has no element for a plain statement. */
    NO_STATEMENTS
  }

  private record Placed(int position, Element element) {}

  public static Converter of(Conversion conversion, List<String> modelFunctions) {
    return new Converter(conversion, new ModelFunctions(modelFunctions, 1), Set.of(), Set.of());
  }

  public List<Element> convert(Trace trace) {
    List<Placed> placed = new ArrayList<>();
    if (conversion == Conversion.MODEL_FUNCTIONS) {
      List<Placed> calls = callTree(trace);
      modelFunctions
          .kept(trace, calls.stream().map(Placed::element).toList())
          .forEach(index -> placed.add(calls.get(index)));
    } else if (has(Conversion.CALL_TREE)) {
      placed.addAll(callTree(trace));
    }
    for (int i = 0; i < trace.edges().size(); i++) {
      int position = i;
      Edge edge = trace.edges().get(i);
      addOthers(
          edge,
          (kind, text) -> placed.add(new Placed(position, new Element(kind, text, edge.thread()))));
    }
    placed.sort(Comparator.comparingInt(Placed::position));
    List<Element> elements = placed.stream().map(Placed::element).toList();
    return droppedFunctions.isEmpty() ? elements : withoutDroppedFunctions(elements);
  }

  private boolean has(Conversion part) {
    return conversion == part || conversion == Conversion.FULL;
  }

  /** Positions pass over the entry, as they do in the traces that CVV's marks hold. */
  private static List<Placed> callTree(Trace trace) {
    List<Placed> calls = new ArrayList<>();
    Map<String, String> tailCallers = new HashMap<>();
    int position = 0;
    for (Edge edge : trace.edges()) {
      if (edge.role() == Edge.Role.ENTRY) {
        continue;
      }
      if (edge.enters() != null) {
        calls.add(new Placed(position, new Element(Kind.CALL, edge.enters(), edge.thread())));
        if (edge.leaves() != null) {
          tailCallers.put(edge.enters(), edge.leaves());
        }
      } else {
        for (String left = edge.leaves(); left != null; left = tailCallers.remove(left)) {
          calls.add(new Placed(position, new Element(Kind.RETURN, left, edge.thread())));
        }
      }
      position++;
    }
    return calls;
  }

  private void addOthers(Edge edge, BiConsumer<Kind, String> elements) {
    if (has(Conversion.CONDITIONS) && edge.branch() != null) {
      elements.accept(edge.branch() ? Kind.ASSUME : Kind.ASSUME_FALSE, edge.text());
    }
    if (has(Conversion.ASSIGNMENTS) && edge.text().contains(" = ")) {
      elements.accept(Kind.ASSIGN, edge.text());
    } else if (conversion == Conversion.FULL
        && edge.branch() == null
        && edge.role() == Edge.Role.PLAIN
        && !options.contains(Option.NO_STATEMENTS)) {
      elements.accept(Kind.STATEMENT, edge.text());
    }
    boolean anyText = options.contains(Option.IGNORE_DESCRIPTION_TEXT);
    if (edge.note() != null) {
      if (keeps(Option.NOTES)) {
        elements.accept(Kind.NOTE, anyText ? ANY_DESCRIPTION : edge.note().text());
      }
    } else if (edge.warning() != null && keeps(Option.WARNINGS)) {
      elements.accept(Kind.WARNING, anyText ? ANY_DESCRIPTION : edge.warning());
    }
  }

  private boolean keeps(Option descriptions) {
    if (options.contains(Option.NOTES) || options.contains(Option.WARNINGS)) {
      return options.contains(descriptions);
    }
    return has(Conversion.ERROR_DESCRIPTIONS) || options.contains(Option.IGNORE_DESCRIPTION_TEXT);
  }

  private List<Element> withoutDroppedFunctions(List<Element> elements) {
    List<Element> kept = new ArrayList<>();
    String thread = "";
    int depth = 0;
    for (Element element : elements) {
      if (!element.thread().equals(thread)) {
        thread = element.thread();
        depth = 0;
      }
      if (element.kind().isCallOrReturn() && droppedFunctions.contains(element.text())) {
        depth = Math.max(0, depth + (element.kind() == Kind.CALL ? 1 : -1));
      } else if (depth == 0) {
        kept.add(element);
      }
    }
    return kept;
  }
}
