/** The parser, and its set-up. */
@NullMarked
package org.tspec.syntax.internal;

import org.jspecify.annotations.NullMarked;
