package dev.vigil.report;

import dev.vigil.source.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Text that Vigil can write for one function. It is made only for {@link Detail#OFFERS}.
 *
 * @param contract the inferred one; null if there is nothing to say, or it is already written
 */
public record Offers(@Nullable Spec contract, List<Call> calls, List<Test> tests) {
  public static final Offers NONE = new Offers(null, List.of(), List.of());

  /**
   * One contract, in each notation that can express it; the others are empty.
   *
   * @param title tells a call's candidates apart, such as "never returns null"
   * @param name the function's, as the key of a JSON spec file
   * @param comment a whole ACSL or JML comment, not indented, with LF between its lines
   * @param entry the function's entry in a {@code .spec} file
   * @param json a list of UC-Crux specs: the value under {@code name}
   */
  public record Spec(String title, String name, String comment, String entry, String json) {}

  /** A call to a function that has neither a body nor a spec. */
  public record Call(Location location, String callee, List<Spec> candidates) {}

  /**
   * A program that makes a bug happen.
   *
   * @param fault where the finding stands
   * @param fileName for a new file in the folder of the source
   */
  public record Test(Location fault, String fileName, String text) {
    public Path file() {
      return Path.of(fault.file()).resolveSibling(fileName).normalize();
    }

    /** The text for {@link #file}, given what is there now, which is never lost. */
    public String into(String present) throws IOException {
      if (!present.isBlank() && !present.equals(text)) {
        throw new IOException(file() + " exists already; move it away to make the test again");
      }
      return text;
    }
  }
}
