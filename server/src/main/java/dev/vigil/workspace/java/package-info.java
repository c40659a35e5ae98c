/**
 * Finds a Java project's sources, libraries and JDK by reading its build files, never running them.
 */
@NullMarked
package dev.vigil.workspace.java;

import org.jspecify.annotations.NullMarked;
