/** The wizards that make projects and specs. */
@NullMarked
package org.tspec.ui.internal.wizard;

import org.jspecify.annotations.NullMarked;
