/**
 * Repacks jars so that the JDK's AOT cache accepts their classes. It refuses signed ones, such as
 * Eclipse's, and Java 5 class files, such as picocli's. Z3's libraries are left uncompressed.
 * No code is changed.
 */
void main(String[] jars) throws IOException {
  for (String name : jars) {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(name))) {
      unsign(jar.getPath("META-INF"));
      if (Path.of(name).getFileName().toString().startsWith("picocli-")) {
        addStackMaps(jar);
      }
    }
    if (Path.of(name).getFileName().toString().startsWith("z3-")) {
      storeLibraries(Path.of(name));
    }
  }
}

/** Z3 copies its library out of the jar on first use. Inflating it would take most of that time. */
void storeLibraries(Path file) throws IOException {
  try (FileSystem jar = FileSystems.newFileSystem(file, Map.of("compressionMethod", "STORED"))) {
    for (Path library : files(jar.getPath("/"), ".*\\.(so|dylib)")) {
      byte[] content = Files.readAllBytes(library);
      Files.delete(library);
      Files.write(library, content);
    }
  }
}

void unsign(Path metadata) throws IOException {
  List<Path> signatures = files(metadata, ".*\\.(SF|RSA|DSA|EC)");
  for (Path signature : signatures) {
    Files.delete(signature);
  }
  if (!signatures.isEmpty()) {
    Path file = metadata.resolve("MANIFEST.MF");
    Manifest manifest = new Manifest(new ByteArrayInputStream(Files.readAllBytes(file)));
    manifest.getEntries().clear();
    try (OutputStream out = Files.newOutputStream(file)) {
      manifest.write(out);
    }
  }
}

void addStackMaps(FileSystem jar) throws IOException {
  Map<String, byte[]> classes = new HashMap<>();
  for (Path file : files(jar.getPath("/"), ".*\\.class")) {
    classes.put(file.toString(), Files.readAllBytes(file));
  }
  ClassHierarchyResolver own =
      ClassHierarchyResolver.ofResourceParsing(
          type -> {
            byte[] bytes = classes.get(type.descriptorString().replaceFirst("L(.*);", "/$1.class"));
            return bytes == null ? null : new ByteArrayInputStream(bytes);
          });
  ClassFile writer =
      ClassFile.of(
          ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
          ClassFile.ClassHierarchyResolverOption.of(
              own.orElse(ClassHierarchyResolver.defaultResolver())));
  ClassTransform toJava7 =
      (builder, element) ->
          builder.with(
              element instanceof ClassFileVersion
                  ? ClassFileVersion.of(ClassFile.JAVA_7_VERSION, 0)
                  : element);
  ClassTransform rewrite =
      toJava7.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL));
  for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
    ClassModel model = writer.parse(entry.getValue());
    if (model.majorVersion() < ClassFile.JAVA_6_VERSION) {
      Files.write(jar.getPath(entry.getKey()), writer.transformClass(model, rewrite));
    }
  }
}

List<Path> files(Path folder, String pattern) throws IOException {
  try (Stream<Path> all = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
    return all.filter(file -> file.toString().matches(pattern)).toList();
  }
}
