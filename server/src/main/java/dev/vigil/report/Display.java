package dev.vigil.report;

import java.nio.file.Path;

/** Users' paths and text, as they are shown to people. */
public final class Display {
  private static final int CONTROL_PICTURES = 0x2400;

  private Display() {}

  /** Relative to a folder if it is inside that folder. */
  public static String path(String file, Path folder) {
    String prefix = folder + folder.getFileSystem().getSeparator();
    return file.startsWith(prefix) ? file.substring(prefix.length()) : file;
  }

  /** Replaces, one for one, each character that could steer a terminal or reorder a line. */
  public static String harmless(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c < ' ' && c != '\t') {
        chars[i] = (char) (CONTROL_PICTURES + c);
      } else if ((c >= 0x7F && c <= 0x9F)
          || (c >= 0x2028 && c <= 0x202E)
          || (c >= 0x2066 && c <= 0x2069)) {
        chars[i] = '\uFFFD';
      }
    }
    return new String(chars);
  }
}
