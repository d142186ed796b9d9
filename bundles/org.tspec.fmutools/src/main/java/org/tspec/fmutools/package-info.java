/** Works on one FMU without a spec: simulates it, inspects it, and writes a first spec for it. */
@NullMarked
package org.tspec.fmutools;

import org.jspecify.annotations.NullMarked;
