/** Removes from jars the native code for other platforms, and all of LLVM that is not libclang. */
void main(String[] jars) throws IOException {
  boolean mac = System.getProperty("os.name").startsWith("Mac");
  boolean arm = System.getProperty("os.arch").equals("aarch64");
  Pattern nativeCode =
      Pattern.compile("/org/bytedeco/llvm/.*|/com/microsoft/z3/\\w+/\\w+/.*|/org/sqlite/native/.*|.*jlinenative\\.(so|dll|jnilib)");
  Pattern used =
      Pattern.compile(
          String.join(
              "|",
              "/org/bytedeco/llvm/[^/]+/(lib(LLVM|clang)\\.\\w+|lib/clang/\\d+/include/.*)",
              "/com/microsoft/z3/%s/%s/.*".formatted(mac ? "osx" : "linux", arm ? "aarch64" : "amd64"),
              "/org/sqlite/native/%s/%s/.*".formatted(mac ? "Mac" : "Linux", arm ? "aarch64" : "x86_64"),
              "/org/jline/nativ/%s/%s/.*".formatted(mac ? "Mac" : "Linux", arm ? "arm64" : "x86_64")));
  for (String name : jars) {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(name));
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path file : entries.filter(Files::isRegularFile).toList()) {
        String entry = file.toString();
        if (nativeCode.matcher(entry).matches() && !used.matcher(entry).matches()) {
          Files.delete(file);
        }
      }
    }
  }
}
