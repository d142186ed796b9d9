/** Reads users' tables: CSV and TSV as spreadsheets and simulation tools save them. */
@NullMarked
package org.tspec.core.table;

import org.jspecify.annotations.NullMarked;
