/** Units of measure, and the conversions between them. */
@NullMarked
package org.tspec.core.unit;

import org.jspecify.annotations.NullMarked;
