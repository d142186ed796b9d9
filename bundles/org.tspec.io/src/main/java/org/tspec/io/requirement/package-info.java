/** Reads the identifiers and texts of requirements from ReqIF files and tables. */
@NullMarked
package org.tspec.io.requirement;

import org.jspecify.annotations.NullMarked;
