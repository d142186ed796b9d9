package org.tspec.cosim.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;

/** Turns plain data into bytes and back, between processes of one build. */
final class Serializer {
    private Serializer() {}

    static byte[] write(Serializable object) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var objects = new ObjectOutputStream(bytes)) {
            objects.writeObject(object);
        }
        return bytes.toByteArray();
    }

    static Object read(byte[] bytes) throws IOException {
        try (var objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            objects.setObjectInputFilter(
                    ObjectInputFilter.Config.createFilter("org.tspec.**;java.lang.*;java.util.*;!*"));
            return objects.readObject();
        } catch (ClassNotFoundException failure) {
            throw new IOException("the host is of another build", failure);
        }
    }
}
