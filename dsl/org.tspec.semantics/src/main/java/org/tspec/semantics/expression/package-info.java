/** Checks the types of expressions, and lowers them. */
@NullMarked
package org.tspec.semantics.expression;

import org.jspecify.annotations.NullMarked;
