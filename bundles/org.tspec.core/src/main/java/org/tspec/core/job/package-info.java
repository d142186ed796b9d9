/** What every kind of job is given, and what it must do. */
@NullMarked
package org.tspec.core.job;

import org.jspecify.annotations.NullMarked;
