package org.tspec.semantics.scoping;

import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.scoping.IScope;
import org.tspec.model.Block;
import org.tspec.model.Builtin;
import org.tspec.model.Expect;
import org.tspec.model.GameDeclaration;
import org.tspec.model.GameVariable;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.Move;
import org.tspec.model.Named;
import org.tspec.model.Observe;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.ScenarioDeclaration;
import org.tspec.model.Statement;
import org.tspec.model.Value;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.game.Games;

/** The names that a game gives to itself, to its scenarios, to their merges and to the plays of those. */
final class GameScopes {
    private GameScopes() {}

    static boolean covers(Class<? extends Named> kind) {
        return kind == GameVariable.class || kind == Move.class;
    }

    /** The game's variables, or the subject's moves. */
    static IScope members(EObject context, Class<? extends Named> kind) {
        return Scopes.scope(
                IScope.NULLSCOPE,
                Games.around(context).stream()
                        .flatMap(game -> kind == Move.class
                                ? Games.players(game, Games.SUBJECT).flatMap(subject -> subject.getMoves().stream())
                                : Blocks.all(game, kind)));
    }

    /** What observes or judges a system means its signal, where the game has a variable of the same name. */
    static IScope values(EObject context, IScope outer) {
        Optional<GameDeclaration> game = Games.around(context);
        if (game.isEmpty() || (context instanceof Reference use && use.isCall())) {
            return outer;
        }
        IScope own = Scopes.scope(outer, Blocks.all(game.get(), Value.class));
        return EcoreUtil2.getContainerOfType(context, Statement.class) instanceof Observe
                        || EcoreUtil2.getContainerOfType(context, Expect.class) != null
                ? Scopes.scope(
                        own, Scopes.systemAround(context).stream().flatMap(system -> Blocks.all(system, Port.class)))
                : own;
    }

    /** Whether a hint may offer a name. Most built-in ones mean nothing in a game, and are in scope only to be told so. */
    static boolean isWorthOffering(EObject user, EObject candidate) {
        if (!(candidate instanceof Builtin builtin) || Games.around(user).isEmpty()) {
            return true;
        }
        Block block = EcoreUtil2.getContainerOfType(user, Block.class);
        return switch (Builtins.of(builtin)) {
            case TURN -> block instanceof MergeDeclaration;
            case TIME, DURATION -> block instanceof PlayDeclaration;
            default -> Builtins.of(builtin).isFunction();
        };
    }

    /** Whether a name is unknown only because the game of its block is, which is reported there. */
    static boolean lacksGame(EObject user) {
        Block block = EcoreUtil2.getContainerOfType(user, Block.class);
        return !(user instanceof Block)
                && (block instanceof ScenarioDeclaration
                        || block instanceof MergeDeclaration
                        || block instanceof PlayDeclaration)
                && Games.around(user).isEmpty();
    }
}
