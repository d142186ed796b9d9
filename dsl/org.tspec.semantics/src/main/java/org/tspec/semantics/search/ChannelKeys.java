package org.tspec.semantics.search;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.model.Constant;
import org.tspec.model.Field;
import org.tspec.model.Member;
import org.tspec.model.Named;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.Search;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.common.SpecException;
import org.tspec.syntax.SpecFiles;

/** Finds the keys of records that name the channel of a port. They are plain words, which no link leads to. */
final class ChannelKeys {
    private ChannelKeys() {}

    /** The fields and the selections of fields that must follow when {@code target} is renamed. */
    static Set<EObject> of(Named target, List<Resource> files) {
        if (!(target instanceof Port)
                || !(target.eContainer() instanceof SystemDeclaration system)
                || !namesChannel(target, system)) {
            return Set.of();
        }
        List<EObject> parts = files.stream()
                .flatMap(file -> SpecFiles.specOf(file).stream())
                .flatMap(spec -> EcoreUtil2.eAllContentsAsList(spec).stream())
                .toList();
        var byChannel = new HashSet<EObject>();
        for (EObject part : parts) {
            if (part instanceof Search search && system.equals(search.getSystem())) {
                reach(search, byChannel);
                SpecException.unlessBroken(() -> Grammars.rules(Grammars.of(search)))
                        .ifPresent(rules -> rules.forEach(rule -> reach(rule, byChannel)));
            }
        }
        var keys = new HashSet<EObject>();
        byChannel.stream().filter(part -> hasKey(part, target.getName())).forEach(keys::add);
        // Whatever else selects from a record that changes must change with it.
        for (EObject part : parts) {
            if (part instanceof Member && hasKey(part, target.getName())) {
                var sources = new HashSet<EObject>();
                reach(part, sources);
                if (sources.stream().anyMatch(source -> source instanceof Field && keys.contains(source))) {
                    keys.add(part);
                }
            }
        }
        return keys;
    }

    private static boolean namesChannel(Named port, SystemDeclaration system) {
        return SpecException.unlessBroken(() -> Channel.of(system)).orElse(List.of()).stream()
                .anyMatch(channel -> channel.name().equals(port.getName()));
    }

    private static boolean hasKey(EObject part, String name) {
        return (part instanceof Field field && name.equals(field.getKey()))
                || (part instanceof Member member && name.equals(member.getKey()));
    }

    /** Adds a part, all in it, and the constants that it rests on. */
    private static void reach(EObject part, Set<EObject> reached) {
        if (reached.add(part)) {
            part.eContents().forEach(child -> reach(child, reached));
            if (part instanceof Reference use && use.getTarget() instanceof Constant constant && !constant.eIsProxy()) {
                reach(constant, reached);
            }
        }
    }
}
