/** Works on one FMU without a spec: simulates it, inspects it, and writes a first spec for it. */
@NullMarked
package org.tspec.runner.single;

import org.jspecify.annotations.NullMarked;
