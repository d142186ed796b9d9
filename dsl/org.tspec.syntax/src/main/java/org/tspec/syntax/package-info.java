/** Reads specs into the model, and finds the text of its parts. */
@NullMarked
package org.tspec.syntax;

import org.jspecify.annotations.NullMarked;
