/** Loads specs, checks them, and lowers their jobs to plans. */
@NullMarked
package org.tspec.semantics;

import org.jspecify.annotations.NullMarked;
