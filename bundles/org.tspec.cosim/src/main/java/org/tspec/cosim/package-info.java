/** Co-simulation of FMUs in worker processes, behind the Simulator interface. */
@NullMarked
package org.tspec.cosim;

import org.jspecify.annotations.NullMarked;
