package org.tspec.game.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.tspec.game.Game;
import org.tspec.game.MergePlan;

/** Plays the subject in one run. All but a script keep the assumptions, as they make progress once a node has come too often. */
final class SubjectModel {
    private static final int ADVERSARY_VISITS = 2;
    private static final int RANDOM_VISITS = 12;

    private final MergePlan.Subject kind;
    private final WinningRegion solution;
    private final GameGraph graph;
    private final RandomGenerator random;
    private final Map<Integer, Integer> visits = new HashMap<>();
    private int scriptIndex;

    SubjectModel(MergePlan.Subject kind, WinningRegion solution, RandomGenerator random) {
        this.kind = kind;
        this.solution = solution;
        this.graph = solution.product().graph();
        this.random = random;
    }

    static String name(MergePlan.Subject kind) {
        return switch (kind) {
            case MergePlan.RandomSubject _ -> "random";
            case MergePlan.Adversary _ -> "adversarial";
            case MergePlan.Script(var moves) -> "script " + String.join(", ", moves);
        };
    }

    /** The edge that it takes; empty if a script loops for ever. */
    OptionalInt move(int node) {
        if (solution.goals().get(node)) {
            visits.clear();
        }
        int visit = visits.merge(node, 1, Integer::sum);
        int freeVisits = kind instanceof MergePlan.Adversary ? ADVERSARY_VISITS : RANDOM_VISITS;
        int[] edges = graph.edgesOf(node)
                .filter(edge -> visit <= freeVisits || solution.lowersRank(node, edge))
                .toArray();
        return switch (kind) {
            case MergePlan.RandomSubject _ -> OptionalInt.of(edges[random.nextInt(edges.length)]);
            case MergePlan.Adversary _ ->
                Arrays.stream(edges).reduce((one, other) -> isWorse(other, one) ? other : one);
            case MergePlan.Script(var moves) ->
                visit > RANDOM_VISITS * moves.size() ? OptionalInt.empty() : OptionalInt.of(scripted(node, moves));
        };
    }

    /** A node is ranked after all that have a better reward. */
    private boolean isWorse(int edge, int other) {
        return solution.ranks()[graph.target(edge)] > solution.ranks()[graph.target(other)];
    }

    private int scripted(int node, List<String> moves) {
        List<String> allowedMoves = solution.product().moves(node);
        Game.Player subject = solution.product().merge().game().subject();
        for (int tried = 0; tried < moves.size(); tried++) {
            int index = allowedMoves.indexOf(CompiledGame.label(subject, moves.get(scriptIndex)));
            scriptIndex = (scriptIndex + 1) % moves.size();
            if (index >= 0) {
                return graph.first(node) + index;
            }
        }
        return graph.first(node);
    }
}
