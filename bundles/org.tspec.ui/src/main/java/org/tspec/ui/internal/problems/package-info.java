/** Keeps the problem markers of specs up to date. */
@NullMarked
package org.tspec.ui.internal.problems;

import org.jspecify.annotations.NullMarked;
