/** The services that work on the model of a spec. */
@NullMarked
package org.tspec.ide.internal;

import org.jspecify.annotations.NullMarked;
