package org.tspec.fmi.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Reads the import table of a 64-bit DLL, which is in the format PE32+. */
public final class DllImports {
    private static final int MOST_IMPORTS = 256;
    private static final int LONGEST_NAME = 255;

    /** Where the file says where its header is. The offsets after this one count from that header. */
    private static final int HEADER_POINTER = 0x3c;

    private static final int SECTION_COUNT = 6;
    private static final int OPTIONAL_HEADER_SIZE = 20;
    private static final int OPTIONAL_HEADER = 24;
    private static final int IMPORT_TABLE = OPTIONAL_HEADER + 120;

    private static final int PE32_PLUS = 0x20b;
    private static final int SECTION_BYTES = 40;
    private static final int IMPORT_BYTES = 20;

    private final ByteBuffer file;
    private final int header;

    private DllImports(byte[] bytes) {
        file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        header = file.getInt(HEADER_POINTER);
    }

    /** The plain file names of the DLLs that it needs; none if the bytes are no such DLL. */
    public static List<String> of(byte[] bytes) {
        try {
            return new DllImports(bytes).names();
        } catch (IndexOutOfBoundsException _) {
            return List.of();
        }
    }

    private List<String> names() {
        if (file.getShort(header + OPTIONAL_HEADER) != PE32_PLUS) {
            return List.of();
        }
        var names = new ArrayList<String>();
        int table = offsetOf(file.getInt(header + IMPORT_TABLE));
        for (int index = 0; index < MOST_IMPORTS; index++) {
            int name = file.getInt(table + index * IMPORT_BYTES + 12);
            if (name == 0) {
                break;
            }
            names.add(text(offsetOf(name)));
        }
        return names.stream().filter(name -> name.matches("[\\w+. -]+")).toList();
    }

    /** The place in the file of an address in the loaded image. */
    private int offsetOf(int address) {
        int sections = header + OPTIONAL_HEADER + file.getChar(header + OPTIONAL_HEADER_SIZE);
        for (int index = 0; index < file.getChar(header + SECTION_COUNT); index++) {
            int section = sections + index * SECTION_BYTES;
            int within = address - file.getInt(section + 12);
            if (within >= 0 && within < file.getInt(section + 16)) {
                return file.getInt(section + 20) + within;
            }
        }
        throw new IndexOutOfBoundsException("no section has the address " + address);
    }

    private String text(int offset) {
        int length = 0;
        while (length < LONGEST_NAME && file.get(offset + length) != 0) {
            length++;
        }
        return new String(file.array(), offset, length, StandardCharsets.ISO_8859_1);
    }
}
