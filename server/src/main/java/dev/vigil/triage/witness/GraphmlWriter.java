package dev.vigil.triage.witness;

import com.ctc.wstx.api.InvalidCharHandler;
import com.ctc.wstx.api.WstxOutputProperties;
import com.ctc.wstx.stax.WstxOutputFactory;
import dev.vigil.triage.trace.Edge;
import dev.vigil.triage.trace.Trace;
import dev.vigil.triage.witness.Graph.Datum;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes a trace as an SV-COMP violation witness in GraphML. */
public final class GraphmlWriter {
  private static final List<String> EDGE_KEYS =
      List.of(
          "sourcecode",
          "originfile",
          "startline",
          "control",
          "enterFunction",
          "returnFrom",
          "threadId",
          "note",
          "warning");

  private final XMLStreamWriter xml;

  private GraphmlWriter(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static void write(Trace trace, OutputStream out) throws IOException {
    XMLOutputFactory factory = new WstxOutputFactory();
    factory.setProperty(
        WstxOutputProperties.P_OUTPUT_INVALID_CHAR_HANDLER,
        new InvalidCharHandler.ReplacingHandler('\uFFFD'));
    try {
      XMLStreamWriter xml = factory.createXMLStreamWriter(out, "UTF-8");
      new GraphmlWriter(xml).document(trace);
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private void document(Trace trace) throws XMLStreamException {
    Map<String, String> attributes = new LinkedHashMap<>();
    attributes.put(Trace.WITNESS_TYPE, Trace.VIOLATION);
    attributes.putAll(trace.attributes());
    xml.writeStartDocument("UTF-8", "1.0");
    start(0, "graphml");
    xml.writeDefaultNamespace(Graph.NAMESPACE);
    for (String key : attributes.keySet()) {
      key(key, "graph", "string");
    }
    key("entry", "node", "boolean");
    key("violation", "node", "boolean");
    for (String key : EDGE_KEYS) {
      key(key, "edge", key.equals("startline") ? "int" : "string");
    }
    start(1, "graph", "edgedefault", "directed");
    for (Map.Entry<String, String> attribute : attributes.entrySet()) {
      datum(2, new Datum(attribute.getKey(), attribute.getValue()));
    }
    path(trace.edges());
    end(1);
    end(0);
    xml.writeCharacters("\n");
  }

  private void path(List<Edge> edges) throws XMLStreamException {
    boolean threaded = edges.stream().map(Edge::thread).distinct().count() > 1;
    node(0, "entry");
    List<Datum> descriptions = new ArrayList<>();
    int number = 0;
    for (int i = 0; i < edges.size(); i++) {
      Edge edge = edges.get(i);
      if (edge.role() == Edge.Role.DESCRIPTION) {
        if (edge.warning() != null) {
          descriptions.add(new Datum("warning", edge.warning()));
        } else if (edge.note() != null) {
          descriptions.add(new Datum("note", Description.write(edge.note())));
        }
        continue;
      }
      number++;
      node(number, i == edges.size() - 1 ? "violation" : "");
      start(2, "edge", "source", "N" + (number - 1), "target", "N" + number);
      for (Datum datum : data(edge, threaded, descriptions)) {
        datum(3, datum);
      }
      end(2);
      descriptions.clear();
    }
  }

  /** What a reader derives again, from model comments or by default, is left out. */
  private static List<Datum> data(Edge edge, boolean threaded, List<Datum> descriptions) {
    List<Datum> data = new ArrayList<>();
    data.add(
        new Datum("sourcecode", edge.branch() == null ? edge.text() : "[" + edge.text() + "]"));
    if (!edge.file().isEmpty()) {
      data.add(new Datum("originfile", edge.file()));
    }
    if (edge.line() > 0) {
      data.add(new Datum("startline", Integer.toString(edge.line())));
    }
    if (edge.branch() != null) {
      data.add(new Datum("control", "condition-" + edge.branch()));
    }
    if (edge.enters() != null) {
      data.add(new Datum("enterFunction", edge.enters()));
    }
    if (edge.leaves() != null) {
      data.add(new Datum("returnFrom", edge.leaves()));
    }
    if (threaded) {
      data.add(new Datum("threadId", edge.thread()));
    }
    data.addAll(descriptions);
    return data;
  }

  private void key(String name, String place, String type) throws XMLStreamException {
    start(1, "key", "id", name, "for", place, "attr.name", name, "attr.type", type);
    xml.writeEndElement();
  }

  private void node(int number, String flag) throws XMLStreamException {
    start(2, "node", "id", "N" + number);
    if (flag.isEmpty()) {
      xml.writeEndElement();
    } else {
      datum(3, new Datum(flag, "true"));
      end(2);
    }
  }

  private void datum(int depth, Datum datum) throws XMLStreamException {
    start(depth, "data", "key", datum.key());
    xml.writeCharacters(datum.value());
    xml.writeEndElement();
  }

  private void start(int depth, String name, String... attributes) throws XMLStreamException {
    xml.writeCharacters("\n" + " ".repeat(depth));
    xml.writeStartElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], attributes[i + 1]);
    }
  }

  private void end(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + " ".repeat(depth));
    xml.writeEndElement();
  }
}
