package ledger;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;

/** Reads bank statements: files of "account,amount" lines. */
public final class Statements {
  private Statements() {}

  public static void importInto(Ledger ledger, Path statement) throws IOException {
    try (BufferedReader reader = Files.newBufferedReader(statement)) {
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        String[] fields = line.split(",", 2);
        ledger.deposit(fields[0], Long.parseLong(fields[1]));
      }
    }
  }

  public static boolean archiveHas(Path archive, String month) throws IOException {
    ZipFile zip = new ZipFile(archive.toFile());
    if (zip.getEntry(month + ".csv") != null) {
      return true; // expect resource-leak
    }
    zip.close();
    return false;
  }
}
