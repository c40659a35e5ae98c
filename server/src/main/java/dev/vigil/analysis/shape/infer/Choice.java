package dev.vigil.analysis.shape.infer;

import dev.vigil.analysis.shape.input.BadInput;
import dev.vigil.analysis.shape.input.Cursor;
import dev.vigil.analysis.shape.input.Predefined;
import dev.vigil.source.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an {@code ltl assume} clause says of one pointer.
 *
 * @param kind null to leave it to the type
 * @param fields the links of that kind; empty to leave them to the type
 * @param other for {@link Form#INSIDE} and {@link Form#LAST}, the pointer to the structure
 */
public record Choice(
    String name,
    Form form,
    @Nullable Predefined kind,
    List<String> fields,
    String other,
    Location location) {
  private static final Pattern KEYWORD = Pattern.compile("assume\\b");
  private static final Pattern NAME = Pattern.compile("\\*?[\\p{L}_$](?:[\\p{L}\\p{N}_$.]|->)*");
  private static final Pattern FORM =
      Pattern.compile("(?:nonempty|cyclic|cell|null|in|last\\s+of)\\b");
  private static final Pattern KIND = Pattern.compile("(?:SLL|DLL|BT)\\b");

  public enum Form {
    ANY,
    NONEMPTY,
    CYCLIC,
    CELL,
    NULL,
    INSIDE,
    LAST
  }

  public static boolean isClause(String text) {
    return KEYWORD.matcher(text.strip()).lookingAt();
  }

  /**
   * Reads a clause.
   *
   * @throws BadInput at the first mistake
   */
  public static List<Choice> parse(String text, Location location) {
    Cursor cursor = new Cursor(text, location);
    cursor.expect("assume");
    List<Choice> choices = new ArrayList<>();
    do {
      choices.add(one(cursor));
    } while (cursor.take(","));
    if (!cursor.atEnd()) {
      throw cursor.expected("',' or the end of the clause");
    }
    return choices;
  }

  private static Choice one(Cursor cursor) {
    int start = cursor.position();
    String name = name(cursor);
    cursor.expect(":");
    String word = cursor.take(FORM);
    Form form =
        switch (word) {
          case "" -> Form.ANY;
          case "nonempty" -> Form.NONEMPTY;
          case "cyclic" -> Form.CYCLIC;
          case "cell" -> Form.CELL;
          case "null" -> Form.NULL;
          case "in" -> Form.INSIDE;
          default -> Form.LAST;
        };
    String other = form == Form.INSIDE || form == Form.LAST ? name(cursor) : "";
    String shape =
        word.isEmpty()
            ? cursor.expect(KIND, "SLL, DLL, BT, nonempty, cyclic, cell, null, 'in' or 'last of'")
            : cursor.take(KIND);
    List<String> fields = new ArrayList<>();
    if (!shape.isEmpty() && cursor.take("(")) {
      do {
        fields.add(cursor.expect(NAME, "a field"));
      } while (cursor.take(","));
      cursor.expect(")");
    }
    Predefined kind = shape.isEmpty() ? null : Predefined.valueOf(shape);
    if (kind == Predefined.BT && fields.size() == Predefined.PBT.fields().size()) {
      kind = Predefined.PBT;
    }
    if (kind != null
        && !fields.isEmpty()
        && fields.stream().distinct().count() != kind.fields().size()) {
      throw new BadInput(
          cursor.since(start), "this shape needs fields for " + String.join(", ", kind.fields()));
    }
    return new Choice(name, form, kind, List.copyOf(fields), other, cursor.since(start));
  }

  private static String name(Cursor cursor) {
    return cursor.expect(NAME, "a parameter").replace("->", ".").replaceFirst("^this\\.", "");
  }
}
