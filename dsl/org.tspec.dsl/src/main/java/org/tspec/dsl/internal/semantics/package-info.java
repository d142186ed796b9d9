/** What a model means: types, constant values, options and FMU variables. Validation and the runner share it. */
@NullMarked
package org.tspec.dsl.internal.semantics;

import org.jspecify.annotations.NullMarked;
