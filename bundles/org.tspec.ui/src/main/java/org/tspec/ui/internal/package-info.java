/** What all parts of the plug-in share. */
@NullMarked
package org.tspec.ui.internal;

import org.jspecify.annotations.NullMarked;
