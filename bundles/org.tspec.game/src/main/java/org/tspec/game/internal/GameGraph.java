package org.tspec.game.internal;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A game graph in packed arrays. Node 0 is the start. A node's edges are numbered from {@link #first} to {@link #end}. */
final class GameGraph {
    /** A graph may have this many edges for each node of its limit. */
    static final int EDGES_PER_NODE = 8;

    private final int[] offsets;
    private final int[] targets;
    private final BitSet subjectTurns;
    private final BitSet stalls;
    private @Nullable GameGraph reversed;

    /** {@code stalls} are the edges on which the subject stalls with another allowed move. */
    GameGraph(int[] offsets, int[] targets, BitSet subjectTurns, BitSet stalls) {
        this.offsets = offsets;
        this.targets = targets;
        this.subjectTurns = subjectTurns;
        this.stalls = stalls;
    }

    int nodes() {
        return offsets.length - 1;
    }

    int edges() {
        return targets.length;
    }

    int first(int node) {
        return offsets[node];
    }

    /** One past the node's last edge. */
    int end(int node) {
        return offsets[node + 1];
    }

    int degree(int node) {
        return end(node) - first(node);
    }

    IntStream edgesOf(int node) {
        return IntStream.range(first(node), end(node));
    }

    int target(int edge) {
        return targets[edge];
    }

    boolean isSubjectTurn(int node) {
        return subjectTurns.get(node);
    }

    boolean stalls(int edge) {
        return stalls.get(edge);
    }

    /** The same nodes, with each edge turned round. */
    GameGraph reversed() {
        if (reversed == null) {
            int[] starts = new int[offsets.length];
            for (int target : targets) {
                starts[target]++;
            }
            Arrays.parallelPrefix(starts, Integer::sum);
            int[] sources = new int[targets.length];
            for (int node = nodes() - 1; node >= 0; node--) {
                for (int edge = first(node); edge < end(node); edge++) {
                    sources[--starts[targets[edge]]] = node;
                }
            }
            reversed = new GameGraph(starts, sources, subjectTurns, new BitSet());
        }
        return reversed;
    }

    /** The fewest turns from each node to one of the goals, if both sides help; {@link Integer#MAX_VALUE} if none. */
    int[] distancesTo(BitSet goals) {
        GameGraph back = reversed();
        int[] distances = new int[nodes()];
        Arrays.fill(distances, Integer.MAX_VALUE);
        var queue = new IntList();
        goals.stream().forEach(goal -> {
            distances[goal] = 0;
            queue.add(goal);
        });
        for (int index = 0; index < queue.size(); index++) {
            int node = queue.get(index);
            for (int edge = back.first(node); edge < back.end(node); edge++) {
                if (distances[back.target(edge)] == Integer.MAX_VALUE) {
                    distances[back.target(edge)] = distances[node] + 1;
                    queue.add(back.target(edge));
                }
            }
        }
        return distances;
    }

    /** A number for each node that it shares with just those to which it can go and from which it can return (Kosaraju). */
    int[] components() {
        GameGraph back = reversed();
        int[] finished = finishingOrder();
        int[] components = new int[nodes()];
        var stack = new IntList();
        for (int index = finished.length - 1; index >= 0; index--) {
            if (components[finished[index]] == 0) {
                components[finished[index]] = index + 1;
                stack.add(finished[index]);
            }
            while (!stack.isEmpty()) {
                int node = stack.removeLast();
                for (int edge = back.first(node); edge < back.end(node); edge++) {
                    if (components[back.target(edge)] == 0) {
                        components[back.target(edge)] = index + 1;
                        stack.add(back.target(edge));
                    }
                }
            }
        }
        return components;
    }

    private int[] finishingOrder() {
        int[] finished = new int[nodes()];
        int count = 0;
        var visited = new BitSet(nodes());
        visited.set(0);
        var stack = new IntList();
        stack.add(0);
        stack.add(first(0));
        while (!stack.isEmpty()) {
            int edge = stack.removeLast();
            int node = stack.get(stack.size() - 1);
            while (edge < end(node) && visited.get(targets[edge])) {
                edge++;
            }
            if (edge == end(node)) {
                finished[count++] = stack.removeLast();
            } else {
                visited.set(targets[edge]);
                stack.add(edge + 1);
                stack.add(targets[edge]);
                stack.add(first(targets[edge]));
            }
        }
        return finished;
    }
}
