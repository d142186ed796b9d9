/** What a run found. Component names are the field names of results.json, where a null is left out. */
@NullMarked
package org.tspec.core.result;

import org.jspecify.annotations.NullMarked;
