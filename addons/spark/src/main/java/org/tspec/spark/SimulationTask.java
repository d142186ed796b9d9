package org.tspec.spark;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an executor does with a task: it passes it to its one instance of the program's class.
 *
 * <p>That class has a constructor that takes the paths of its jars. It is a {@link BiFunction} from the paths of the
 * files and a task to the answer, is safe on many threads at once, and is {@link Closeable}. Its class loader sees
 * none of Spark's libraries, whose versions differ from its own.
 *
 * @param jars names for {@link SparkFiles}, as are {@code files}
 */
record SimulationTask(String className, List<String> jars, List<String> files) implements Function<byte[], byte[]> {
    /** An executor serves one driver, and so one program. */
    private static @Nullable BiFunction<List<Path>, byte[], byte[]> program;

    /** An empty task only loads the program. */
    @Override
    public byte[] call(byte[] task) throws IOException, ReflectiveOperationException {
        BiFunction<List<Path>, byte[], byte[]> loaded = load(className, jars);
        return task.length == 0 ? task : loaded.apply(paths(files), task);
    }

    @SuppressWarnings("unchecked")
    private static synchronized BiFunction<List<Path>, byte[], byte[]> load(String className, List<String> jars)
            throws IOException, ReflectiveOperationException {
        if (program == null) {
            var urls = new ArrayList<URL>();
            for (Path jar : paths(jars)) {
                urls.add(jar.toUri().toURL());
            }
            Object instance = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())
                    .loadClass(className)
                    .getConstructor(List.class)
                    .newInstance(paths(jars));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> close((Closeable) instance)));
            program = (BiFunction<List<Path>, byte[], byte[]>) instance;
        }
        return program;
    }

    private static void close(Closeable instance) {
        try {
            instance.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static List<Path> paths(List<String> names) {
        return names.stream()
                .map(name -> Path.of(SparkFiles.get(name)).toAbsolutePath().normalize())
                .toList();
    }
}
