package org.tspec.core.unit;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Numbers;

/**
 * The unit of a variable, of a column or of a value. The definition in its file counts; without one, its name is read.
 *
 * @param name empty if no unit is given, which fits any
 * @param definition null if its file has none
 * @param relative whether its values are differences, as a rise in temperature is, so that no offset applies
 * @param displayUnits the conversions from this unit into those in which its file proposes to show it, by name
 * @param siblings all definitions of its file, for the names that have none of their own
 */
public record Unit(
        String name,
        @Nullable UnitDefinition definition,
        boolean relative,
        Map<String, LinearTransformation> displayUnits,
        Map<String, UnitDefinition> siblings)
        implements Serializable {
    public static final Unit NONE = named("");

    public Unit {
        // Exporters write an empty BaseUnit for a unit that they do not know.
        if (definition != null && (definition.equals(UnitDefinition.ONE) || definition.factor() == 0)) {
            definition = null;
        }
        displayUnits = Map.copyOf(displayUnits);
        siblings = Map.copyOf(siblings);
    }

    /** A unit of which there is only the name, such as {@code km/h} in the heading of a column. */
    public static Unit named(String name) {
        return new Unit(name, null, false, Map.of(), Map.of());
    }

    /** With the definition that some other file has for its name, unless it has one. */
    public Unit completedBy(Map<String, UnitDefinition> definitions) {
        return definition != null || !definitions.containsKey(name)
                ? this
                : new Unit(name, definitions.get(name), relative, displayUnits, siblings);
    }

    public boolean isGiven() {
        return !name.isEmpty();
    }

    /** Whether it has a definition, or a name that is known. */
    public boolean isDefined() {
        return !meanings().isEmpty();
    }

    /** Whether values pass from this unit to another as they are. */
    public boolean fits(Unit other) {
        return conversionTo(other)
                .filter(LinearTransformation::isNearlyIdentity)
                .isPresent();
    }

    /**
     * From values in this unit to values in another. It is the identity if either is not given. It is empty if they
     * measure different things, or one is not defined: {@link #obstacleTo} says which.
     */
    public Optional<LinearTransformation> conversionTo(Unit target) {
        if (!isGiven() || !target.isGiven() || UnitParser.plain(name).equals(UnitParser.plain(target.name))) {
            return Optional.of(LinearTransformation.IDENTITY);
        }
        return Optional.ofNullable(target.definition == null ? displayUnits.get(target.name) : null)
                .or(() -> Optional.ofNullable(definition == null ? target.displayUnits.get(name) : null)
                        .map(LinearTransformation::inverse))
                .or(() -> completedBy(target.siblings).throughBaseUnits(target.completedBy(siblings)))
                .map(found -> new LinearTransformation(
                        tidy(found.gain()), relative || target.relative ? 0 : tidy(found.offset())))
                .filter(found -> Double.isFinite(found.gain()) && found.gain() != 0 && Double.isFinite(found.offset()));
    }

    /** Why there is no conversion to another unit, as a clause. */
    public String obstacleTo(Unit target) {
        return Stream.of(completedBy(target.siblings), target.completedBy(siblings))
                .filter(unit -> !unit.isDefined())
                .map(unit -> unit.definition == null
                        ? "the unit " + unit.name + " is not defined"
                        : "the definition of " + unit.name + " lacks its factor or offset")
                .findFirst()
                .orElse("they measure different things");
    }

    /**
     * An angle converts only to an angle, so that % never becomes deg. That holds unless the two are of one size, as 1/s
     * and rad/s are, or one has a definition of its own that may have left the radian out.
     */
    private Optional<LinearTransformation> throughBaseUnits(Unit target) {
        List<UnitDefinition> sources = meanings();
        List<UnitDefinition> targets = target.meanings();
        for (UnitDefinition from : sources) {
            for (UnitDefinition to : targets) {
                if (from.exponents().equals(to.exponents())) {
                    return Optional.of(between(from, to));
                }
            }
        }
        if (sources.isEmpty() || targets.isEmpty()) {
            return Optional.empty();
        }
        UnitDefinition from = sources.getFirst();
        UnitDefinition to = targets.getFirst();
        return from.hasSizeOf(to) || (from.hasDimensionOf(to) && (mayHideAngle() || target.mayHideAngle()))
                ? Optional.of(between(from, to))
                : Optional.empty();
    }

    private static LinearTransformation between(UnitDefinition from, UnitDefinition to) {
        return new LinearTransformation(from.factor() / to.factor(), (from.offset() - to.offset()) / to.factor());
    }

    private boolean mayHideAngle() {
        return definition != null && definition.radians() == 0 && namesake().isEmpty();
    }

    /** The meaning of the name that the definition agrees with. */
    private Optional<UnitDefinition> namesake() {
        UnitDefinition own = definition;
        return UnitParser.meanings(name).stream()
                .filter(meaning -> own != null && meaning.hasSizeOf(own))
                .findFirst();
    }

    /** What it may mean, the likeliest first. Its name tells whether a definition without a radian is of an angle. */
    private List<UnitDefinition> meanings() {
        UnitDefinition own = definition;
        if (own == null) {
            return UnitParser.meanings(name);
        }
        if (lacksScale(own)) {
            return List.of();
        }
        return namesake()
                .map(namesake -> Stream.concat(
                                Stream.of(new UnitDefinition(namesake.exponents(), own.factor(), own.offset())),
                                UnitParser.meanings(name).stream().filter(own::hasDimensionOf))
                        .toList())
                .orElse(List.of(own));
    }

    /** Whether it is defined as the base unit itself, though its name says otherwise, as mm or degC does. */
    private boolean lacksScale(UnitDefinition own) {
        return own.factor() == 1
                && own.offset() == 0
                && UnitParser.meanings(name).stream()
                        .filter(own::hasDimensionOf)
                        .limit(1)
                        .anyMatch(meaning -> !meaning.hasSizeOf(own) || (meaning.offset() != 0 && !relative));
    }

    /** The other units of its file are no part of what it is. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Unit unit
                && name.equals(unit.name)
                && Objects.equals(definition, unit.definition)
                && relative == unit.relative;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    /** A quotient of factors such as 3.5999999999999996 becomes the short decimal that it stands for. */
    private static double tidy(double value) {
        double rounded = Numbers.rounded(value, 10);
        return Math.abs(rounded - value) <= 1e-14 * Math.abs(value) ? rounded : value;
    }
}
