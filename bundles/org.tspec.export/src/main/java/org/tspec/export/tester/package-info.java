/** FMUs that carry a test, or the faults on an input, into other FMI tools. */
@NullMarked
package org.tspec.export.tester;

import org.jspecify.annotations.NullMarked;
