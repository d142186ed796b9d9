package org.tspec.io.table;

import org.tspec.core.diagnostic.InputException;
import org.tspec.io.internal.parquet.ParquetColumns;

/** Apache Parquet. */
final class ParquetFormat implements TableFormat {
    @Override
    public boolean accepts(TableFile file) {
        return file.startsWith("PAR1") && !file.startsAsText();
    }

    @Override
    public TableContents read(TableFile file, boolean namesOptional) throws InputException {
        return ChannelTable.read(file, ParquetColumns::groups);
    }
}
