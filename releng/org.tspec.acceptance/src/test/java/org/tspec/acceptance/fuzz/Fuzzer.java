package org.tspec.acceptance.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;

/**
 * Gives the readers damaged files. Each must be read, or refused in words, within a time and within the heap of this
 * JVM. The arguments are the checkout, a folder for the files that show faults, the seed, the number of inputs for each
 * reader, and optionally the names of readers.
 */
public final class Fuzzer {
    /** Of the processor's time, so that a busy machine makes no fault. */
    private static final Duration MOST_TIME = Duration.ofSeconds(10);

    private static final Duration HANG = MOST_TIME.multipliedBy(6);

    private static final Pattern JAVA_TALK = Pattern.compile("\\wException|\\bjava\\.[a-z]+\\.|: null$");

    private final Path folder;
    private final long seed;

    /** A fault is shown once for each place in the product that has it. */
    private final Set<String> faults = new HashSet<>();

    private Fuzzer(Path folder, long seed) {
        this.folder = folder;
        this.seed = seed;
    }

    public static void main(String[] arguments) throws IOException, InputException, InterruptedException {
        var fuzzer = new Fuzzer(Files.createDirectories(Path.of(arguments[1])), Long.parseLong(arguments[2]));
        List<String> names = List.of(arguments).subList(4, arguments.length);
        Path scratch = Files.createTempDirectory(fuzzer.folder, "samples");
        List<Target> targets = new Targets(Path.of(arguments[0])).all(scratch);
        delete(scratch);
        List<String> known = targets.stream().map(Target::name).toList();
        if (!known.containsAll(names)) {
            IO.println("the readers are " + String.join(", ", known));
            System.exit(2);
        }
        for (Target target : targets) {
            if (names.isEmpty() || names.contains(target.name())) {
                fuzzer.fuzz(target, Integer.parseInt(arguments[3]));
            }
        }
        System.exit(fuzzer.faults.isEmpty() ? 0 : 1);
    }

    /** The first inputs are the samples themselves, which must be read. */
    private void fuzz(Target target, int inputs) throws IOException, InterruptedException {
        var damage = new Damage(new SplittableRandom(31 * seed + target.name().hashCode()));
        int read = 0;
        long start = System.nanoTime();
        for (int index = 0; index < inputs; index++) {
            boolean intact = index < target.samples().size();
            Sample sample = intact ? target.samples().get(index) : damage.oneOf(target.samples());
            Path place = Files.createTempDirectory(folder, target.name() + "-" + seed + "-" + index + "-");
            Path file = Sample.write(
                    place.resolve("input" + sample.suffix()), intact ? sample.intact() : sample.damaged(damage));
            int known = faults.size();
            read += reads(target, file, intact) ? 1 : 0;
            if (faults.size() == known) {
                delete(place);
            }
        }
        IO.println(target.name() + ": " + read + " of " + inputs + " read, in "
                + Duration.ofNanos(System.nanoTime() - start).toSeconds() + " s");
    }

    private boolean reads(Target target, Path file, boolean intact) throws InterruptedException {
        var work = new FutureTask<>(() -> {
            target.reader().read(file);
            return true;
        });
        Thread thread = Thread.ofPlatform().daemon().start(work);
        long start = processNanos();
        boolean slow = false;
        while (true) {
            try {
                return work.get(100, TimeUnit.MILLISECONDS);
            } catch (TimeoutException _) {
                // A library may work on threads of its own.
                long nanos = processNanos() - start;
                if (nanos > MOST_TIME.toNanos() && !slow) {
                    slow = true;
                    report(file, "more than " + MOST_TIME.toSeconds() + " s", thread.getStackTrace());
                } else if (nanos > HANG.toNanos()) {
                    System.exit(1);
                }
            } catch (ExecutionException failure) {
                Throwable cause = failure.getCause();
                if (intact || !(cause instanceof InputException refusal && isWorded(refusal.diagnostic()))) {
                    report(file, cause.toString(), cause.getStackTrace());
                }
                return false;
            }
        }
    }

    private static long processNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }

    private static boolean isWorded(Diagnostic refusal) {
        return !refusal.hint().isBlank()
                && !JAVA_TALK.matcher(refusal.message()).find();
    }

    private void report(Path file, String fault, StackTraceElement[] stack) {
        List<StackTraceElement> ours = Arrays.stream(stack)
                .filter(frame -> frame.getClassName().startsWith("org.tspec."))
                .limit(2)
                .toList();
        if (faults.add(fault.split(":")[0] + ours)) {
            IO.println("FAULT " + file + ": " + fault.substring(0, Math.min(fault.length(), 300)) + " at " + ours);
        }
    }

    private static void delete(Path place) throws IOException {
        try (Stream<Path> files = Files.walk(place)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
