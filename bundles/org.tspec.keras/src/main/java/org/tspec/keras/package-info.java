/** The {@code localize} job on a Keras network. */
@NullMarked
package org.tspec.keras;

import org.jspecify.annotations.NullMarked;
