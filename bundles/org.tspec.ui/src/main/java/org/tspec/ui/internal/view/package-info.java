/** The results view and its commands. */
@NullMarked
package org.tspec.ui.internal.view;

import org.jspecify.annotations.NullMarked;
