package org.tspec.io.table;

import org.tspec.core.diagnostic.InputException;
import org.tspec.io.internal.mdf.MdfFile;

/** ASAM MDF 4, as measurement and calibration tools record it. */
final class MdfFormat implements TableFormat {
    @Override
    public boolean accepts(TableFile file) {
        return file.startsWith("MDF     ") || file.startsWith("UnFinMF ");
    }

    @Override
    public TableContents read(TableFile file, boolean namesOptional) throws InputException {
        return ChannelTable.read(file, MdfFile::groups);
    }
}
