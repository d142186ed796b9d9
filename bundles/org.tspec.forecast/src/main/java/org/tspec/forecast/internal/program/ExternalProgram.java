package org.tspec.forecast.internal.program;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.table.Frame;
import org.tspec.core.trace.Times;

/** A program in processes of its own, called as docs/forecaster-protocol.md says. No shell is involved. */
public final class ExternalProgram implements Program {
    private static final int REFUSED = 3;
    private static final int SHOWN_LINES = 3;

    /** An empty line, an underline of Python's, or a frame of Java's. */
    private static final Pattern NO_WORDS = Pattern.compile("[\\s~^]*|\tat .*");

    private final ProcessBuilder base;
    private final Duration timeout;
    private final Path scratch;
    private final AtomicInteger files = new AtomicInteger();
    private final Map<Call, Path> models = new ConcurrentHashMap<>();
    private final Deque<Child> idleServers = new ConcurrentLinkedDeque<>();
    private final Set<Child> children = new HashSet<>();
    private boolean closed;
    private volatile Set<Offer> offered = Set.of();

    /** {@code base} has the program's own words, its folder and its environment. Files go to {@code scratch}. */
    public ExternalProgram(ProcessBuilder base, Duration timeout, Path scratch) {
        this.base = base;
        this.timeout = timeout;
        this.scratch = scratch;
    }

    @Override
    public Set<Offer> describe() throws ProgramFailure {
        String line = exchange(List.of("describe")).said().get(Child.OFFERS);
        if (line == null) {
            throw ProgramFailure.broken("'describe' printed no line such as offers=train forecast");
        }
        List<Offer> all = List.of(Offer.values());
        List<String> known = all.stream().map(Offer::word).toList();
        Set<Offer> offers = EnumSet.noneOf(Offer.class);
        for (String word : StringUtils.split(line, " ,\t")) {
            if (!known.contains(word)) {
                throw ProgramFailure.broken("the program offers '" + StringUtils.abbreviate(word, 40)
                        + "', which the protocol does not have; " + Hints.forUnknown(word, known, ""));
            }
            offers.add(all.get(known.indexOf(word)));
        }
        offered = offers;
        return offers;
    }

    @Override
    public Reply answer(Call call) throws ProgramFailure {
        Path data = newPath("data.csv");
        Path out = newPath("out.csv");
        Call training = call.verb() == Offer.TRAIN ? call : call.training();
        Path model =
                training == null ? scratch.resolve("model") : models.computeIfAbsent(training, _ -> newPath("model"));
        try {
            Files.createDirectories(model);
            Files.writeString(data, Tables.write(call.data()));
            Child.Ending ending = exchange(call.arguments(data.toString(), model.toString(), out.toString()));
            Frame table = switch (call.verb()) {
                case TRAIN -> new Frame(Map.of());
                case CORRELATE -> Tables.coefficients(out);
                default -> Tables.results(out);
            };
            Files.deleteIfExists(data);
            Files.deleteIfExists(out);
            return new Reply(table, figures(call, ending), lastWords(ending));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Those that the program offers for this verb. Whatever else it prints is its own affair. */
    private Map<String, Double> figures(Call call, Child.Ending ending) throws ProgramFailure {
        Map<String, Offer> possible = switch (call.verb()) {
            case TRAIN -> Map.of("loss", Offer.TRAINING_LOSS, "epochs", Offer.STEPS, "steps", Offer.STEPS);
            case FORECAST -> Map.of("loss", Offer.LOSS);
            default -> Map.of();
        };
        var figures = new HashMap<String, Double>();
        for (String name : new TreeSet<>(possible.keySet())) {
            String value = ending.said().get(name);
            if (value != null && offered.contains(possible.get(name))) {
                figures.put(name, Tables.number(value, "after " + name + "="));
            }
        }
        return figures;
    }

    private Path newPath(String name) {
        return scratch.resolve(files.incrementAndGet() + "-" + name);
    }

    private Child.Ending exchange(List<String> arguments) throws ProgramFailure {
        String verb = "'" + arguments.getFirst() + "'";
        boolean serves = offered.contains(Offer.SERVE);
        Child idle = idleServers.poll();
        Child child = idle != null ? idle : start(serves ? List.of("serve") : arguments);
        Child.Ending ending;
        try {
            ending = serves ? child.ask(arguments, timeout) : child.finish(timeout);
        } catch (TimeoutException _) {
            child.kill();
            throw new ProgramFailure(
                    ProgramFailure.Kind.INCOMPLETE,
                    verb + " did not end within " + Times.format(timeout.toNanos())
                            + "; if it is only slow, raise the option 'timeout'");
        } catch (InterruptedException | IOException _) {
            // The streams fail only when close() has ended the process.
            throw new CancellationException();
        }
        release(child);
        String words = lastWords(ending);
        if (ending.status() == REFUSED && !words.isEmpty()) {
            throw ProgramFailure.refused(words);
        }
        if (ending.status() != 0) {
            throw ProgramFailure.broken(verb + " ended with status " + ending.status()
                    + (words.isEmpty() ? " and no message" : ": " + words));
        }
        return ending;
    }

    /** Without the names of temporary files, which differ from run to run. */
    private String lastWords(Child.Ending ending) {
        List<String> lines = ending.errors()
                .replaceAll(Pattern.quote(scratch.toString()) + "[/\\\\]?(\\d+-)?", "")
                .lines()
                .filter(line -> !NO_WORDS.matcher(line).matches())
                .map(line -> StringUtils.abbreviate(line.strip(), 300))
                .toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()));
    }

    private synchronized Child start(List<String> arguments) throws ProgramFailure {
        if (closed) {
            throw new CancellationException();
        }
        var words = new ArrayList<>(base.command());
        words.addAll(arguments);
        var builder = new ProcessBuilder(words).directory(base.directory());
        builder.environment().putAll(base.environment());
        try {
            var child = new Child(builder.start());
            children.add(child);
            return child;
        } catch (IOException _) {
            throw new ProgramFailure(
                    ProgramFailure.Kind.INCOMPLETE,
                    "'" + words.getFirst() + "' cannot be started; name an executable file that is on the PATH, or give"
                            + " its path from the spec, as in ./forecast");
        }
    }

    private synchronized void release(Child child) {
        if (child.isAlive()) {
            idleServers.push(child);
        } else {
            children.remove(child);
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        children.forEach(Child::kill);
    }
}
