/** Reads MATLAB's MAT-files of level 5 and version 7.3. */
@NullMarked
package org.tspec.io.internal.mat;

import org.jspecify.annotations.NullMarked;
