/** Runs specs from a test framework such as JUnit; {@link org.tspec.runner.api.SpecRun} is the way in. */
@NullMarked
package org.tspec.runner.api;

import org.jspecify.annotations.NullMarked;
