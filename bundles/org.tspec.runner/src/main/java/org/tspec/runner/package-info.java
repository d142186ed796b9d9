/** Runs the jobs of .tspec files: the engine behind every front end. */
@NullMarked
package org.tspec.runner;

import org.jspecify.annotations.NullMarked;
