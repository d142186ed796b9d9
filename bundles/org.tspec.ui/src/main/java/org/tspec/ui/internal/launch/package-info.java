/** Starts the engine from menus and launch configurations, and follows it. */
@NullMarked
package org.tspec.ui.internal.launch;

import org.jspecify.annotations.NullMarked;
