/** From text to a model: files, tokens, limits and syntax errors. */
@NullMarked
package org.tspec.dsl.internal.syntax;

import org.jspecify.annotations.NullMarked;
