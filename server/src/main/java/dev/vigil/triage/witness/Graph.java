package dev.vigil.triage.witness;

import com.ctc.wstx.stax.WstxInputFactory;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * What a GraphML file says, in file order and not yet interpreted.
 *
 * @param defaultFile that of edges which name none; may be empty
 * @param arcs without those that lead into a sink
 */
record Graph(List<Datum> data, String defaultFile, Deque<Arc> arcs) {
  static final String NAMESPACE = "http://graphml.graphdrawing.org/xmlns";

  private static final Set<String> IN_PLACE_OF_TEXT =
      Set.of("assumption", "startoffset", "endoffset");
  private static final int SHARED_DATA = 1 << 17;

  record Datum(String key, String value) {}

  /** An edge element, which starts at a line of the witness. */
  record Arc(String target, List<Datum> data, int line) {}

  /** Streams files, and never reads a DTD or an entity. */
  static final class Parser {
    private static final long MAX_CHARACTERS = 1_000_000_000;

    private final XMLInputFactory factory = new WstxInputFactory();

    Parser() {
      factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
      factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
      factory.setProperty("com.ctc.wstx.lazyParsing", false);
      factory.setProperty("com.ctc.wstx.maxCharacters", MAX_CHARACTERS);
    }

    Graph parse(InputStream input) throws BrokenWitness {
      try {
        XMLStreamReader xml = factory.createXMLStreamReader(input);
        try {
          return document(xml);
        } finally {
          xml.close();
        }
      } catch (XMLStreamException e) {
        String cause = "invalid XML: " + String.valueOf(e.getMessage()).split("\\R", 2)[0];
        Location at = e.getLocation();
        throw at == null ? new BrokenWitness(cause) : new BrokenWitness(at.getLineNumber(), cause);
      }
    }
  }

  private static Graph document(XMLStreamReader xml) throws XMLStreamException, BrokenWitness {
    while (xml.next() != XMLStreamConstants.START_ELEMENT) {}
    String namespace = Objects.toString(xml.getNamespaceURI(), "");
    Graph graph = null;
    String defaultFile = "";
    while (nextChild(xml)) {
      if (graph == null && xml.getLocalName().equals("graph")) {
        graph = graph(xml);
      } else if (xml.getLocalName().equals("key")
          && List.of("originFileName", "originfile").contains(attribute(xml, "attr.name"))) {
        while (nextChild(xml)) {
          boolean isDefault = xml.getLocalName().equals("default");
          String text = text(xml);
          defaultFile = isDefault ? text : defaultFile;
        }
      } else {
        text(xml);
      }
    }
    while (xml.hasNext()) {
      xml.next();
    }
    if (graph == null) {
      throw new BrokenWitness(
          namespace.equals(NAMESPACE)
              ? "it has no graph"
              : "its namespace is '" + namespace + "', not '" + NAMESPACE + "'");
    }
    return new Graph(graph.data(), defaultFile, graph.arcs());
  }

  private static Graph graph(XMLStreamReader xml) throws XMLStreamException {
    List<Datum> data = new ArrayList<>();
    Deque<Arc> arcs = new ArrayDeque<>();
    Map<Datum, Datum> shared = new HashMap<>();
    Set<String> sinks = new HashSet<>();
    while (nextChild(xml)) {
      switch (xml.getLocalName()) {
        case "data" -> data.add(new Datum(attribute(xml, "key"), text(xml)));
        case "edge" -> {
          int line = xml.getLocation().getLineNumber();
          arcs.add(new Arc(attribute(xml, "target"), compact(data(xml), shared), line));
        }
        case "node" -> {
          String id = attribute(xml, "id");
          for (Datum datum : data(xml)) {
            if (datum.key().equals("sink")) {
              sinks.add(id);
            }
          }
        }
        default -> text(xml);
      }
    }
    arcs.removeIf(arc -> sinks.contains(arc.target()));
    return new Graph(data, "", arcs);
  }

  private static List<Datum> data(XMLStreamReader xml) throws XMLStreamException {
    List<Datum> data = new ArrayList<>();
    while (nextChild(xml)) {
      if (xml.getLocalName().equals("data")) {
        data.add(new Datum(attribute(xml, "key"), text(xml)));
      } else {
        text(xml);
      }
    }
    return data;
  }

  /** A long trace goes round loops, so most of its data repeat; and much is never looked at. */
  private static List<Datum> compact(List<Datum> data, Map<Datum, Datum> shared) {
    boolean hasText = false;
    for (Datum datum : data) {
      hasText |= datum.key().equals("sourcecode");
    }
    if (hasText) {
      data.removeIf(datum -> IN_PLACE_OF_TEXT.contains(datum.key()));
    }
    if (shared.size() > SHARED_DATA) {
      shared.clear();
    }
    data.replaceAll(datum -> shared.computeIfAbsent(datum, Function.identity()));
    return List.copyOf(data);
  }

  /** Goes to the start of the next GraphML child, or else to the end of the parent. */
  private static boolean nextChild(XMLStreamReader xml) throws XMLStreamException {
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement()) {
        if (NAMESPACE.equals(xml.getNamespaceURI())) {
          return true;
        }
        text(xml);
      }
    }
    return false;
  }

  /** Goes to the end of an element, and returns the text that stands directly in it. */
  private static String text(XMLStreamReader xml) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    for (int depth = 0; depth >= 0; ) {
      switch (xml.next()) {
        case XMLStreamConstants.START_ELEMENT -> depth++;
        case XMLStreamConstants.END_ELEMENT -> depth--;
        case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> {
          if (depth == 0) {
            text.append(xml.getText());
          }
        }
        default -> {}
      }
    }
    return text.toString();
  }

  private static String attribute(XMLStreamReader xml, String name) {
    return Objects.toString(xml.getAttributeValue(null, name), "");
  }
}
