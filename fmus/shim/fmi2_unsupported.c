/* The FMI 2.0 functions for capabilities that the shim lacks. Importers look them all up when they load a library. */
#include "fmi2.h"
#include "model.h"

static fmi2Status refuse(fmi2Component component, const char *function) {
    fail(component, "%s is not supported", function);
    return fmi2Error;
}

FMI2_FUNCTION(fmi2Status, fmi2GetDirectionalDerivative)(fmi2Component component, const fmi2ValueReference unknowns[],
        size_t unknownCount, const fmi2ValueReference knowns[], size_t knownCount, const fmi2Real seed[],
        fmi2Real result[]) {
    (void) unknowns, (void) unknownCount, (void) knowns, (void) knownCount, (void) seed, (void) result;
    return refuse(component, __func__);
}

FMI2_FUNCTION(fmi2Status, fmi2SetRealInputDerivatives)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, const fmi2Integer orders[], const fmi2Real values[]) {
    (void) references, (void) count, (void) orders, (void) values;
    return refuse(component, __func__);
}

FMI2_FUNCTION(fmi2Status, fmi2GetRealOutputDerivatives)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, const fmi2Integer orders[], fmi2Real values[]) {
    (void) references, (void) count, (void) orders, (void) values;
    return refuse(component, __func__);
}

FMI2_FUNCTION(fmi2Status, fmi2CancelStep)(fmi2Component component) {
    return refuse(component, __func__);
}

/* A status that is not available is answered with fmi2Discard, and is no error. */

FMI2_FUNCTION(fmi2Status, fmi2GetStatus)(fmi2Component component, fmi2StatusKind kind, fmi2Status *value) {
    (void) component, (void) kind, (void) value;
    return fmi2Discard;
}

FMI2_FUNCTION(fmi2Status, fmi2GetIntegerStatus)(fmi2Component component, fmi2StatusKind kind, fmi2Integer *value) {
    (void) component, (void) kind, (void) value;
    return fmi2Discard;
}

FMI2_FUNCTION(fmi2Status, fmi2GetStringStatus)(fmi2Component component, fmi2StatusKind kind, fmi2String *value) {
    (void) component, (void) kind, (void) value;
    return fmi2Discard;
}
