package dev.vigil.workspace.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompilerFlagsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gcc -I./inc -I ../up -isystem sys -c a.c           | -I/w/inc -I/w/../up -isystem /w/sys
          gcc -DA=1 -D B -UC -O2 -std=gnu11 -Wall -g         | -DA=1 -DB -UC -O2 -std=gnu11
          gcc -fconserve-stack -mno-fp-ret-in-387 -m64       | -m64
          gcc -fno-strict-overflow -funsigned-char           | -fno-strict-overflow -funsigned-char
          gcc -Wp,-MMD,a.d -Wp,-DX -MF -DY -o -DZ            | -DX
          gcc -fplugin=p.so -specs=s -B. -save-temps -O1     | -O1
          clang -Xclang -load -Xclang p.so --config c -O1    | -O1
          clang -Xclang -include-pch -Xclang h.pch -O1       | -O1
          clang -Xclang -include -Xclang on-path.h           | -include on-path.h
          gcc --sysroot=root -I=/usr/include -I- -I          | --sysroot=/w/root -I=/usr/include
          ccache arm-none-eabi-gcc -mthumb                   | --target=arm-none-eabi -mthumb
          /opt/aarch64-linux-gnu-gcc-12 -mabi=lp64           | --target=aarch64-linux-gnu
          x86_64-w64-mingw32-gcc-posix -O2                   | --target=x86_64-w64-mingw32 -O2
          arm-linux-gnueabi-clang -target riscv64            | --target=riscv64
          riscv-none-elf-gcc -mabi=ilp32                     | --target=riscv32-none-elf -mabi=ilp32
          arm-none-eabi-gcc -mfpu=auto                       | --target=arm-none-eabi
          musl-gcc -O2 -std=c++17                            | -O2
          """)
  void keepsOnlyWhatChangesMeaning(String command, String expected) {
    assertThat(Toolchain.arguments(ShellWords.split(command), Path.of("/w")))
        .isEqualTo(ShellWords.split(expected));
  }

  @Test
  void commandsAreSplitAsAShellWould() {
    assertThat(ShellWords.split("cc  -DA='\"x y\"' -DB=\\\"z\\\" \"-Ia b\\\\\" c\\ d '' $(e)"))
        .containsExactly("cc", "-DA=\"x y\"", "-DB=\"z\"", "-Ia b\\", "c d", "", "$(e)");
  }
}
