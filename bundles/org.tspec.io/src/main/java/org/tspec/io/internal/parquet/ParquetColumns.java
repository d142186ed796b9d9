package org.tspec.io.internal.parquet;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tspec.io.internal.channel.ChannelGroup;
import org.tspec.io.internal.channel.LogChannel;
import org.tspec.io.internal.channel.UnusableLogException;

/** The columns of a Parquet file as one group. A time or a date becomes seconds, and a null is no sample. */
public final class ParquetColumns {
    private static final double DAY_SECONDS = 86_400;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    /** Where pandas says that a column of integers is a duration, and in which unit. */
    private static final Pattern DURATION = Pattern.compile(
            "\"field_name\": \"([^\"]{0,200})\",[^{}]{0,200}?\"numpy_type\": \"timedelta64\\[(\\w+)]\"");

    /** The library tells the terminal which of its decoders it takes. The field keeps the setting alive. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("dev.hardwood");

    static {
        LIBRARY_LOG.setLevel(Level.OFF);
    }

    private ParquetColumns() {}

    public static List<ChannelGroup> groups(Path file) throws IOException {
        try (SeekableByteChannel in = Files.newByteChannel(file)) {
            ByteBuffer end = ByteBuffer.allocate(3);
            in.position(in.size() - 4).read(end);
            if (!new String(end.array(), StandardCharsets.ISO_8859_1).equals("PAR")) {
                throw UnusableLogException.cut(in.size(), "the list of its columns");
            }
        }
        try (ParquetFileReader reader = ParquetFileReader.open(new RangeFile(file))) {
            int rows = ChannelGroup.requireRows(reader.getFileMetaData().numRows());
            var durations = new HashMap<String, String>();
            DURATION.matcher(Objects.requireNonNullElse(
                            reader.getFileMetaData().keyValueMetadata().get("pandas"), ""))
                    .results()
                    .forEach(found -> durations.put(found.group(1), found.group(2)));
            List<LogChannel> channels = reader.getFileSchema().getColumns().stream()
                    .map(column -> channel(column, durations))
                    .toList();
            return List.of(new ChannelGroup("", rows, channels, -1, wanted -> read(file, rows, wanted)));
        } catch (IOException | RuntimeException failure) {
            throw UnusableLogException.damaged(failure);
        }
    }

    private static LogChannel channel(ColumnSchema column, Map<String, String> durations) {
        String name = String.join(".", column.fieldPath().elements());
        if (column.maxRepetitionLevel() > 0) {
            return LogChannel.refused(name, name, "holds lists", "save each element as a column");
        }
        LogicalType type = column.logicalType();
        if (column.type() == PhysicalType.FIXED_LEN_BYTE_ARRAY
                && !(type instanceof LogicalType.DecimalType || type instanceof LogicalType.Float16Type)) {
            return LogChannel.refused(name, name, "holds no plain numbers", "use a column of numbers");
        }
        boolean time = type instanceof LogicalType.TimestampType
                || type instanceof LogicalType.TimeType
                || type instanceof LogicalType.DateType
                || column.type() == PhysicalType.INT96;
        String unit = time ? "s" : durations.getOrDefault(name, "");
        // An index of pandas that has no name.
        String shown = name.equals("__index_level_0__") ? unit.isEmpty() ? "" : "timestamp" : name;
        return LogChannel.of(
                shown, shown.equals(name) ? column.name() : shown, unit, column.type() == PhysicalType.BOOLEAN);
    }

    private static List<ChannelGroup.Samples> read(Path file, int rows, int[] wanted) throws IOException {
        var samples = new ArrayList<ChannelGroup.Samples>();
        try (ParquetFileReader reader = ParquetFileReader.open(new RangeFile(file))) {
            for (int index : wanted) {
                try (ColumnReader column = reader.columnReader(index)) {
                    samples.add(read(column, rows));
                }
            }
        } catch (NoClassDefFoundError | UnsupportedOperationException failure) {
            throw new UnusableLogException(
                    "is compressed or encoded in a way that is not read: " + failure.getMessage(),
                    "save it with snappy, zstd, gzip or lz4");
        } catch (IOException | RuntimeException failure) {
            throw UnusableLogException.damaged(failure);
        }
        return samples;
    }

    private static ChannelGroup.Samples read(ColumnReader column, int rows) throws IOException {
        ColumnSchema schema = column.getColumnSchema();
        boolean text =
                schema.type() == PhysicalType.BYTE_ARRAY && !(schema.logicalType() instanceof LogicalType.DecimalType);
        var texts = new ArrayList<String>();
        double[] numbers = new double[text ? 0 : rows];
        int row = 0;
        while (column.nextBatch()) {
            int count = column.getValueCount();
            if (text) {
                Arrays.stream(column.getStrings(), 0, count)
                        .forEach(cell -> texts.add(cell == null ? "" : cell.strip()));
            } else {
                IntToDoubleFunction value = numbers(column);
                for (int at = 0; at < count; at++) {
                    numbers[row + at] = column.getLeafValidity().isNull(at) ? Double.NaN : value.applyAsDouble(at);
                }
            }
            row += count;
        }
        if (row != rows) {
            throw UnusableLogException.damaged(
                    "the column '" + schema.name() + "' has " + row + " of " + rows + " rows");
        }
        return text ? new ChannelGroup.TextSamples(texts) : new ChannelGroup.NumberSamples(numbers);
    }

    /** The values of the present batch. */
    private static IntToDoubleFunction numbers(ColumnReader column) {
        LogicalType type = column.getColumnSchema().logicalType();
        boolean unsigned = type instanceof LogicalType.IntType whole && !whole.isSigned();
        double divisor = switch (type) {
            case LogicalType.TimestampType stamp -> perSecond(stamp.unit());
            case LogicalType.TimeType time -> perSecond(time.unit());
            case LogicalType.DecimalType decimal -> Math.pow(10, decimal.scale());
            case null, default -> 1;
        };
        double factor = type instanceof LogicalType.DateType ? DAY_SECONDS : 1;
        return switch (column.getColumnSchema().type()) {
            case BOOLEAN -> at -> column.getBooleans()[at] ? 1 : 0;
            case FLOAT -> at -> column.getFloats()[at];
            case DOUBLE -> at -> column.getDoubles()[at];
            case INT32 ->
                at -> factor
                        * (unsigned ? Integer.toUnsignedLong(column.getInts()[at]) : column.getInts()[at])
                        / divisor;
            case INT64 ->
                at -> (column.getLongs()[at] + (unsigned && column.getLongs()[at] < 0 ? 0x1p64 : 0)) / divisor;
            case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                byte[][] cells = column.getBinaries();
                yield at -> number(cells[at], type, divisor);
            }
        };
    }

    private static double number(byte[] cell, @Nullable LogicalType type, double divisor) {
        if (type instanceof LogicalType.DecimalType) {
            return new BigInteger(cell).doubleValue() / divisor;
        }
        ByteBuffer bytes = ByteBuffer.wrap(cell).order(ByteOrder.LITTLE_ENDIAN);
        return type instanceof LogicalType.Float16Type
                ? Float.float16ToFloat(bytes.getShort())
                : bytes.getLong() / 1e9 + (bytes.getInt() - JULIAN_DAY_OF_1970) * DAY_SECONDS;
    }

    private static double perSecond(LogicalType.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 1e3;
            case MICROS -> 1e6;
            case NANOS -> 1e9;
        };
    }
}
