/** The one translation from the model of a valid spec to jobs. */
@NullMarked
package org.tspec.runner.internal;

import org.jspecify.annotations.NullMarked;
