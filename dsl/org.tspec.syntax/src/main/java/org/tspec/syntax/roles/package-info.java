/** Reads a text along the grammar, lexeme by lexeme, and goes on after a mistake. */
@NullMarked
package org.tspec.syntax.roles;

import org.jspecify.annotations.NullMarked;
