/** The resolved, type-checked form of the expression language, and its evaluation over whole traces. */
@NullMarked
package org.tspec.expression;

import org.jspecify.annotations.NullMarked;
