/** Reads users' tables: CSV and TSV as spreadsheets and simulation tools save them. */
@NullMarked
package org.tspec.io.table;

import org.jspecify.annotations.NullMarked;
