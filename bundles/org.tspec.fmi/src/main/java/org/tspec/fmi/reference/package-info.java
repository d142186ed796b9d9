/** The reference results that an FMU brings along, as the layered standard FMI-LS-REF lists them. */
@NullMarked
package org.tspec.fmi.reference;

import org.jspecify.annotations.NullMarked;
