package dev.vigil.workspace.c;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps the gcc or clang flags that change what code means. It is an allow-list, so no flag that
 * loads a plug-in, writes a file or is unknown to clang gets through.
 */
public final class CompilerFlags {
  private static final Pattern WITH_OPERAND =
      Pattern.compile(
          "(-[IDU]|-isystem|-iquote|-idirafter|-isysroot|-include|-imacros|--sysroot|-target"
              + "|--target|--gcc-toolchain|-iprefix|-iwithprefixbefore|-iwithprefix)(?!-)(.*)",
          Pattern.DOTALL);

  private static final Pattern ALONE =
      Pattern.compile(
          String.join(
              "|",
              "-ansi|-undef|-trigraphs|-pthread|-nostdinc|-nostdlibinc|-O([0-3sgz]|fast)?",
              "-std=((c|gnu)(89|90|9[9x]|1[178x]|2[3xy])|iso9899:(1990|199409|1999|201[178]))",
              "-f(no-)?(wrapv|strict-overflow|strict-aliasing|delete-null-pointer-checks|common)",
              "-f(no-)?((un)?signed-char|short-enums|short-wchar|gnu89-inline|asm|builtin|blocks)",
              "-f(no-)?(ms-extensions|declspec|dollars-in-identifiers|fast-math|exceptions)",
              "-f(no-)?(pic|PIC|pie|PIE|stack-protector)|-fstack-protector-(strong|all)",
              "-ffreestanding|-fhosted|-fno-builtin-\\w+|-fpack-struct(=\\d+)?",
              "-fstrict-flex-arrays=[0-3]",
              "-m(16|32|x32|64|thumb|arm|big-endian|little-endian|soft-float|hard-float)|-E[BL]",
              "-m(arch|cpu|fpu|float-abi|abi|regparm|mcu)=[\\w.+-]+",
              "-m(no-)?(ms-bitfields|mmx|s?sse[\\d.]*|avx2?|avx512(f|bw|cd|dq|vl|vbmi2?|vnni))",
              "-m(no-)?(aes|pclmul|sha|fma|f16c|bmi2?|popcnt|lzcnt|crc32|altivec|vsx)"));

  /** Flags that are dropped together with the next word, which may itself look like a flag. */
  private static final Set<String> DROPPED_WITH_OPERAND =
      Set.of("-o", "-MF", "-MT", "-MQ", "-MJ", "-Xlinker", "-Xassembler", "-mllvm", "--param");

  private static final Set<String> PASSING_ON = Set.of("-Xclang", "-Xpreprocessor");

  private CompilerFlags() {}

  /** What is kept of a user's flags, with response files read and paths made absolute. */
  public static List<String> of(List<String> flags, Path directory) {
    return keep(ResponseFiles.expand(flags, directory).words(), directory);
  }

  static List<String> keep(List<String> command, Path directory) {
    List<String> kept = new ArrayList<>();
    Iterator<String> words = unwrapped(command).iterator();
    while (words.hasNext()) {
      String word = words.next();
      Matcher flag = WITH_OPERAND.matcher(word);
      if (flag.matches()) {
        String operand = flag.group(2).isEmpty() && words.hasNext() ? words.next() : flag.group(2);
        if (!operand.isEmpty()) {
          kept.addAll(spell(flag.group(1), operand, directory));
        }
      } else if (DROPPED_WITH_OPERAND.contains(word) && words.hasNext()) {
        words.next();
      } else if (ALONE.matcher(word).matches()) {
        kept.add(word);
      } else if (word.equals("-fplan9-extensions")) {
        kept.add("-fms-extensions");
      }
    }
    return kept;
  }

  private static List<String> unwrapped(List<String> command) {
    List<String> words = new ArrayList<>();
    for (String word : command) {
      if (word.startsWith("-Wp,")) {
        words.addAll(List.of(word.substring("-Wp,".length()).split(",", -1)));
      } else if (!PASSING_ON.contains(word) && word.indexOf('\0') < 0) {
        words.add(word.startsWith("--std=") ? word.substring(1) : word);
      }
    }
    return words;
  }

  private static List<String> spell(String flag, String operand, Path directory) {
    String value =
        operand.startsWith("=") && flag.startsWith("--") ? operand.substring(1) : operand;
    return switch (flag) {
      case "-D", "-U" -> List.of(flag + value);
      case "-I" -> List.of(flag + folder(value, directory));
      case "-target", "--target" -> List.of("--target=" + value);
      case "--sysroot", "--gcc-toolchain" -> List.of(flag + "=" + folder(value, directory));
      case "-iprefix", "-iwithprefix", "-iwithprefixbefore" -> List.of(flag, value);
      case "-include", "-imacros" -> {
        // Such a file is looked for in the working directory, and then on the include path.
        Path file = resolve(value, directory);
        yield List.of(flag, Files.exists(file) ? file.toString() : value);
      }
      default -> List.of(flag, folder(value, directory));
    };
  }

  private static String folder(String path, Path directory) {
    boolean inSysroot = path.startsWith("=") || path.startsWith("$SYSROOT");
    return inSysroot ? path : resolve(path, directory).toString();
  }

  /** Leaves {@code ..} to the file system, since it may follow a symbolic link. */
  private static Path resolve(String path, Path directory) {
    Path resolved = directory.resolve(path);
    return path.contains("..") ? resolved : resolved.normalize();
  }
}
