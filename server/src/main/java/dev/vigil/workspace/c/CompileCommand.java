package dev.vigil.workspace.c;

import dev.vigil.source.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * How to parse one C file or header.
 *
 * @param arguments for clang, without the compiler and the file
 * @param listed whether a database has this very file; otherwise the flags are borrowed or guessed
 * @param problems what is wrong with the database that applies, and with this file's entry in it
 * @param hint how to get better flags, worth showing if the file then fails to compile
 * @param inputs the files, present or not, on which all this depends
 */
public record CompileCommand(
    Path directory,
    List<String> arguments,
    boolean listed,
    List<Problem> problems,
    Optional<String> hint,
    Set<Path> inputs) {}
