package org.tspec.keras.internal.network;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** One batch's way through a network, kept whole so that a mutant recomputes only what it changes. Thread-safe. */
public final class ForwardPass {
    private final List<LayerOutput> steps;

    public ForwardPass(SequentialNetwork network, Batch inputs) {
        steps = new ArrayList<>();
        for (Layer layer : network.layers()) {
            steps.add(layer.apply(steps.isEmpty() ? inputs : output()));
        }
    }

    private ForwardPass(List<LayerOutput> steps) {
        this.steps = steps;
    }

    public Batch output() {
        return steps.getLast().output();
    }

    /** What a layer gets; past the last one, the output. */
    public Batch before(int layer) {
        return layer < steps.size() ? steps.get(layer).input() : output();
    }

    /** The pass with another layer, of the same shapes, in the place of one. */
    public ForwardPass replacing(int index, Layer replacement) {
        List<LayerOutput> changed = new ArrayList<>(steps);
        changed.set(index, replacement.apply(before(index), steps.get(index)));
        for (int later = index + 1; later < steps.size(); later++) {
            LayerOutput known = steps.get(later);
            changed.set(later, known.layer().apply(changed.get(later - 1).output(), known));
        }
        return new ForwardPass(changed);
    }

    /** The output with any layers that fit in the place of one. It keeps no more than one layer's values at a time. */
    public Batch outputReplacing(int index, List<Layer> replacement) {
        List<Layer> layers = new ArrayList<>(replacement);
        List<LayerOutput> known = new ArrayList<>(Collections.nCopies(replacement.size(), steps.get(index)));
        for (LayerOutput step : steps.subList(index + 1, steps.size())) {
            layers.add(step.layer());
            known.add(step);
        }
        Batch values = before(index);
        for (int place = 0; place < layers.size(); place++) {
            Layer layer = layers.get(place);
            if (place + 1 < layers.size() && canPoolFirst(layer, layers.get(place + 1))) {
                layers.set(place + 1, layers.get(place + 1).with(layer.activation()));
                layer = layer.with(Activation.LINEAR);
            }
            values = layer.apply(values, known.get(place)).output();
        }
        return values;
    }

    /** The maximum of a rising function is that function of the maximum, which has far fewer values to work on. */
    private static boolean canPoolFirst(Layer layer, Layer next) {
        return layer.operation() instanceof Convolution
                && layer.activation().isRising()
                && next.operation() instanceof Pooling pooling
                && pooling.maximum()
                && next.activation().equals(Activation.LINEAR);
    }
}
