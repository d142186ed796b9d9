/** The data file and the model description of the C runtime. Not API. */
@NullMarked
package org.tspec.export.tester.internal;

import org.jspecify.annotations.NullMarked;
