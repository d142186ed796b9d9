/** Numerical methods that know nothing of FMI. */
@NullMarked
package org.tspec.fmi.internal.solver;

import org.jspecify.annotations.NullMarked;
