/** The Xtext wiring of the language. */
@NullMarked
package org.tspec.dsl.internal;

import org.jspecify.annotations.NullMarked;
