/** The services that work on the model of a spec. */
@NullMarked
package org.tspec.dsl.ide.internal;

import org.jspecify.annotations.NullMarked;
