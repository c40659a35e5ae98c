package dev.vigil.ir.label;

import java.util.ArrayList;
import java.util.List;

/**
 * How the source names a value: for messages, and for judging whether two regions that cannot be
 * shown equal may be one.
 *
 * @param isAddress whether the value is the address of what the text names
 * @param key the member or global that it was last reached through, or empty
 * @param members the members that lead to it from the last pointer on the way
 * @param parameter the parameter that the text starts with, or -1
 * @param loaded whether a pointer was loaded on the way from the start of the text
 */
public record Label(
    String text,
    boolean isAddress,
    String key,
    List<String> members,
    int parameter,
    boolean loaded) {
  public static final Label NONE = plain("");

  public static Label plain(String text) {
    return new Label(text, false, "", List.of(), -1, true);
  }

  public static Label ofParameter(String name, int position, String key) {
    return new Label(name, false, key, List.of(), position, false);
  }

  /** The address of a member of what this points to. */
  public Label member(String owner, String name, boolean arrows) {
    if (name.isEmpty()) {
      return this;
    }
    String joined = text + (isAddress || !arrows ? "." : "->") + name;
    String member = owner + "." + name;
    return new Label(joined, true, member, concat(members, List.of(member)), parameter, loaded);
  }

  public Label element(String index) {
    return new Label(text + "[" + index + "]", true, key, members, parameter, true);
  }

  /** The value stored where this points. */
  public Label contents() {
    return new Label(isAddress ? text : "*" + text, false, key, List.of(), parameter, true);
  }

  public Label named(String name) {
    return new Label(name, false, key, members, -1, loaded);
  }

  /** A callee's label in the words of a caller that passes the argument for its parameter. */
  public Label seenThrough(Label argument) {
    if (text.startsWith("*")) {
      return text.chars().skip(1).allMatch(Character::isJavaIdentifierPart)
          ? argument.contents()
          : withoutParameter();
    }
    int end = 0;
    while (end < text.length() && Character.isJavaIdentifierPart(text.charAt(end))) {
      end++;
    }
    String rest = text.substring(end);
    if (rest.isEmpty()) {
      return argument;
    }
    String joined =
        argument.text
            + (argument.isAddress && rest.startsWith("->") ? "." + rest.substring(2) : rest);
    return new Label(
        joined,
        isAddress,
        key.isEmpty() ? argument.key : key,
        loaded ? members : concat(argument.members, members),
        argument.parameter,
        loaded || argument.loaded);
  }

  public Label withoutParameter() {
    return new Label(text, isAddress, key, members, -1, loaded);
  }

  public boolean mayAlias(Label other) {
    return key.isEmpty() || other.key.isEmpty() || key.equals(other.key);
  }

  /** Fills in a monitor's message. */
  public String describe(String template) {
    return template.replace("{region}", text.isEmpty() ? "it" : "'" + plainly(text) + "'");
  }

  /** Leaves out what Java lets its users leave out, and names a step back from a member. */
  public static String plainly(String text) {
    String shorter =
        text.contains("this") ? text.replaceAll("(?<![\\w$])\\.?(this(\\$\\d+)?\\.)+", "") : text;
    return shorter.contains("[-")
        ? shorter.replaceFirst("^(\\S*)\\[-\\d+]", "container_of($1)")
        : shorter;
  }

  private static List<String> concat(List<String> first, List<String> second) {
    List<String> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
