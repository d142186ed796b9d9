package org.tspec.io.internal.mdf;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tspec.io.internal.channel.ChannelGroup;
import org.tspec.io.internal.channel.LogChannel;
import org.tspec.io.internal.channel.UnusableLogException;

/** Finds the channel groups of an MDF 4 file, and checks that all their data is there. It reads no samples. */
public final class MdfFile {
    private static final int IDENTIFICATION_BYTES = 64;
    private static final int FIRST_VERSION = 400;
    private static final int REMOTE_MASTER = 1 << 3;

    /** Of the steps that finish a file, those that concern its records and their counts. */
    private static final int UNFINISHED_RECORDS = 0b10101;

    private final Path path;
    private final BlockFile file;
    private final Set<Long> seen = new HashSet<>();
    private final Map<List<Object>, ValueConversion> conversions = new HashMap<>();

    /** By the address of its block. */
    private final Map<Long, StoredGroup> stored = new LinkedHashMap<>();

    private final Map<Long, DataGroup> dataOfGroups = new HashMap<>();
    private long channelCount;

    /** @param master the address of the group that has its times; 0 if it has its own */
    private record StoredGroup(long address, String name, RecordLayout layout, ChannelList list, long master) {}

    private MdfFile(Path path, BlockFile file) {
        this.path = path;
        this.file = file;
    }

    public static List<ChannelGroup> groups(Path path) throws IOException {
        try (var file = new BlockFile(path)) {
            return new MdfFile(path, file).read();
        } catch (IndexOutOfBoundsException | BufferUnderflowException | IllegalArgumentException _) {
            throw UnusableLogException.damaged("a block is too short for what it states");
        }
    }

    private List<ChannelGroup> read() throws IOException {
        ByteBuffer identification = file.bytes(0, IDENTIFICATION_BYTES);
        int version = Short.toUnsignedInt(identification.getShort(28));
        if (version < FIRST_VERSION) {
            throw new UnusableLogException(
                    "is MDF " + version / 100 + ", and only MDF 4 is read",
                    "convert it in your measurement tool, or with asammdf: MDF(name).convert('4.10').save('new.mf4')");
        }
        var members = new LinkedHashMap<BlockFile.MdfBlock, List<StoredGroup>>();
        for (BlockFile.MdfBlock data :
                file.chain(file.block(IDENTIFICATION_BYTES, "HD").link(0), "DG", seen)) {
            members.put(data, describe(data));
        }
        requireSignals();
        if (identification.get(0) == 'U'
                && ((identification.getShort(60) & UNFINISHED_RECORDS) != 0 || identification.getShort(62) != 0)) {
            throw new UnusableLogException(
                    "is not finalized: its logger did not close it, so its end may be missing",
                    "finalize it with the logger's tool, or with asammdf: MDF(name).save('new.mf4')");
        }
        for (var data : members.entrySet()) {
            DataGroup records = DataGroup.read(
                    path,
                    file,
                    data.getKey(),
                    data.getValue().stream().map(StoredGroup::layout).toList());
            data.getValue().forEach(group -> dataOfGroups.put(group.address(), records));
        }
        return joined();
    }

    private List<StoredGroup> describe(BlockFile.MdfBlock data) throws IOException {
        var groups = new ArrayList<StoredGroup>();
        for (BlockFile.MdfBlock block : file.chain(data.link(1), "CG", seen)) {
            RecordLayout layout = RecordLayout.of(block);
            var list = new ChannelList(file, layout, seen, conversions);
            list.add(layout.variable() ? 0 : block.link(1), "", 0);
            channelCount += list.channels.size();
            ChannelGroup.requireChannels(channelCount);
            long address = block.header().address();
            long master = (block.data().getShort(16) & REMOTE_MASTER) == 0 ? 0 : block.link(6);
            groups.add(
                    new StoredGroup(address, file.text(block.link(2)), layout, list, master == address ? 0 : master));
            stored.put(address, groups.getLast());
        }
        return groups;
    }

    private void requireSignals() throws UnusableLogException {
        List<LogChannel> channels = stored.values().stream()
                .flatMap(group -> IntStream.range(0, group.list().channels.size())
                        .filter(index -> index != group.list().time)
                        .mapToObj(group.list().channels::get))
                .toList();
        Optional<LogChannel> frames = channels.stream()
                .filter(channel ->
                        channel.refusal() != null && channel.refusal().cause().equals(ChannelList.BUS_FRAMES))
                .findFirst();
        if (frames.isPresent() && channels.stream().allMatch(channel -> channel.refusal() != null)) {
            throw new UnusableLogException(
                    ChannelList.BUS_FRAMES + " (" + frames.get().name() + "), and no signals", ChannelList.DECODE);
        }
    }

    /** From version 4.2, groups may share the times of another, and then make one with it. */
    private List<ChannelGroup> joined() throws UnusableLogException {
        var families = new LinkedHashMap<Long, List<StoredGroup>>();
        stored.values().stream()
                .filter(group -> group.master() == 0)
                .forEach(group -> families.put(group.address(), new ArrayList<>(List.of(group))));
        for (StoredGroup group : stored.values()) {
            if (group.master() != 0) {
                List<StoredGroup> family = families.get(group.master());
                if (family == null
                        || family.getFirst().layout().count() != group.layout().count()) {
                    throw UnusableLogException.damaged(
                            "the channel group at byte " + group.address() + " does not fit that of its times");
                }
                family.add(group);
            }
        }
        return families.values().stream()
                .map(this::group)
                .filter(group -> !group.channels().isEmpty())
                .toList();
    }

    private ChannelGroup group(List<StoredGroup> family) {
        StoredGroup first = family.getFirst();
        String master = first.list().otherMaster;
        var channels = new ArrayList<LogChannel>();
        var sources = new ArrayList<FieldSource>();
        for (StoredGroup group : family) {
            DataGroup data = Objects.requireNonNull(dataOfGroups.get(group.address()));
            group.list()
                    .fields
                    .forEach(field -> sources.add(new FieldSource(group.address(), data, group.layout(), field)));
            channels.addAll(group.list().channels);
        }
        boolean timeless = first.list().time < 0
                && !master.isEmpty()
                && channels.stream().noneMatch(channel -> channel.shortName().equalsIgnoreCase("time"));
        if (timeless) {
            channels.replaceAll(channel -> LogChannel.refused(
                    channel.name(),
                    channel.shortName(),
                    "is recorded over '" + master + "', which is no time",
                    "export it over time"));
        }
        return new ChannelGroup(
                first.name(),
                (int) first.layout().count(),
                channels,
                first.list().time,
                wanted -> samples(sources, wanted));
    }

    /** @param group the address of its channel group */
    private record FieldSource(long group, DataGroup data, RecordLayout layout, RecordField field) {}

    private static List<ChannelGroup.Samples> samples(List<FieldSource> sources, int[] wanted) throws IOException {
        var samples = new TreeMap<Integer, ChannelGroup.Samples>();
        for (List<Integer> places : IntStream.range(0, wanted.length)
                .boxed()
                .collect(Collectors.groupingBy(at -> sources.get(wanted[at]).group()))
                .values()) {
            FieldSource source = sources.get(wanted[places.getFirst()]);
            Iterator<double[]> columns = source.data()
                    .read(
                            source.layout(),
                            places.stream()
                                    .map(at -> sources.get(wanted[at]).field())
                                    .toList())
                    .iterator();
            places.forEach(at -> samples.put(at, new ChannelGroup.NumberSamples(columns.next())));
        }
        return List.copyOf(samples.values());
    }
}
