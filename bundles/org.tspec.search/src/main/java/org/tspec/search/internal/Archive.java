package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.List;

/** The fittest tests so far, no two of them similar. Of two similar tests the older stays, as in the paper. */
public final class Archive {
    private final int capacity;
    private final double similarity;
    private final List<Candidate.Measured> members = new ArrayList<>();

    public Archive(int capacity, double similarity) {
        this.capacity = capacity;
        this.similarity = similarity;
    }

    public void offer(Candidate candidate) {
        if (!(candidate instanceof Candidate.Measured offered)
                || (members.size() == capacity
                        && offered.fitness() <= members.getLast().fitness())
                || members.stream()
                        .anyMatch(member ->
                                member.program().equals(offered.program()) || member.resembles(offered, similarity))) {
            return;
        }
        members.add(
                (int) members.stream()
                        .filter(member -> member.fitness() >= offered.fitness())
                        .count(),
                offered);
        if (members.size() > capacity) {
            members.removeLast();
        }
    }

    /** Fittest first. */
    public List<Candidate.Measured> members() {
        return List.copyOf(members);
    }
}
