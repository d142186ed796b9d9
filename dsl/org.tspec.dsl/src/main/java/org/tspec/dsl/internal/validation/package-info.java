/** The checks of a spec. Each reports a code, a cause and a cure, and keeps quiet about what follows from another mistake. */
@NullMarked
package org.tspec.dsl.internal.validation;

import org.jspecify.annotations.NullMarked;
