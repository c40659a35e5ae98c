/** Removes the signatures of jars, since the JDK keeps signed classes out of its AOT cache. */
void main(String[] jars) throws IOException {
  for (String name : jars) {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(name))) {
      Path metadata = jar.getPath("META-INF");
      if (Files.isDirectory(metadata) && removeSignatures(metadata)) {
        removeDigests(metadata.resolve("MANIFEST.MF"));
      }
    }
  }
}

boolean removeSignatures(Path metadata) throws IOException {
  boolean signed = false;
  try (DirectoryStream<Path> files = Files.newDirectoryStream(metadata, "*.{SF,RSA,DSA,EC}")) {
    for (Path file : files) {
      Files.delete(file);
      signed = true;
    }
  }
  return signed;
}

void removeDigests(Path file) throws IOException {
  Manifest manifest = new Manifest(new ByteArrayInputStream(Files.readAllBytes(file)));
  manifest.getEntries().clear();
  try (OutputStream out = Files.newOutputStream(file)) {
    manifest.write(out);
  }
}
