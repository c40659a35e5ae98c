/**
 * The engine as the front process sees it: messages, the child process, and recovery from its
 * death.
 */
@NullMarked
package dev.vigil.workspace.engine;

import org.jspecify.annotations.NullMarked;
