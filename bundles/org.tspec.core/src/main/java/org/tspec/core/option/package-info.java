/** The options that {@code with} sets. */
@NullMarked
package org.tspec.core.option;

import org.jspecify.annotations.NullMarked;
