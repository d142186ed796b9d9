package org.tspec.io.table;

import org.tspec.core.diagnostic.InputException;
import org.tspec.io.internal.mat.MatChannels;

/** A MAT-file of level 5 or version 7.3. */
final class MatFormat implements TableFormat {
    @Override
    public boolean accepts(TableFile file) {
        return file.startsWith("MATLAB 5.0 MAT")
                || file.startsWith("MATLAB 7.3 MAT")
                || file.startsWith("MATLAB 7.0 MAT");
    }

    @Override
    public TableContents read(TableFile file, boolean namesOptional) throws InputException {
        return ChannelTable.read(
                file,
                path -> MatChannels.groups(path, name -> ColumnHeading.of(name).mayBeTime(true)));
    }
}
