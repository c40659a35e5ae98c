package dev.vigil.triage.witness;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value of a YAML text, which may be absent.
 *
 * @param line where it stands, or where the value that lacks it does
 */
record YamlNode(String name, @Nullable Node node, int line) {
  static YamlNode of(String name, @Nullable Node node) {
    return new YamlNode(name, node, node == null ? 1 : node.getStartMark().getLine() + 1);
  }

  YamlNode get(String key) {
    if (node instanceof MappingNode mapping) {
      for (NodeTuple member : mapping.getValue()) {
        if (member.getKeyNode() instanceof ScalarNode scalar && scalar.getValue().equals(key)) {
          return of(key, member.getValueNode());
        }
      }
    }
    return new YamlNode(key, null, line);
  }

  /** Empty unless it is a scalar. */
  String text() {
    return node instanceof ScalarNode scalar && !scalar.getTag().equals(Tag.NULL)
        ? scalar.getValue()
        : "";
  }

  String required() throws BrokenWitness {
    if (text().isEmpty()) {
      throw broken("is missing");
    }
    return text();
  }

  int number() throws BrokenWitness {
    try {
      return Integer.parseInt(required());
    } catch (NumberFormatException e) {
      throw broken("'" + text() + "' is no number");
    }
  }

  List<YamlNode> list() throws BrokenWitness {
    if (node instanceof SequenceNode sequence) {
      return sequence.getValue().stream().map(item -> of(name, item)).toList();
    }
    throw broken(node == null ? "is missing" : "must be a list");
  }

  BrokenWitness broken(String predicate) {
    return new BrokenWitness(line, name + " " + predicate);
  }
}
