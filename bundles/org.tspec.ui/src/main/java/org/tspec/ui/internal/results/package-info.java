/** What runs found, read from the engine's events and result files. No part knows a kind of job. */
@NullMarked
package org.tspec.ui.internal.results;

import org.jspecify.annotations.NullMarked;
