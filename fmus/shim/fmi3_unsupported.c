/*
 * The FMI 3.0 functions for capabilities that the shim lacks, which the standard has a library export all the same.
 * Each declares only the arguments that it reads: in C the caller removes the arguments, so further ones do no harm.
 */
#include "fmi3.h"
#include "model.h"

#define UNSUPPORTED(name) \
    FMI3_FUNCTION(fmi3Status, name)(fmi3Instance instance) { \
        fail(instance, "%s is not supported", #name); \
        return fmi3Error; \
    }

UNSUPPORTED(fmi3EnterEventMode)
UNSUPPORTED(fmi3EnterConfigurationMode)
UNSUPPORTED(fmi3ExitConfigurationMode)
UNSUPPORTED(fmi3EnterStepMode)
UNSUPPORTED(fmi3EnterContinuousTimeMode)
UNSUPPORTED(fmi3EvaluateDiscreteStates)
UNSUPPORTED(fmi3UpdateDiscreteStates)
UNSUPPORTED(fmi3GetFloat32)
UNSUPPORTED(fmi3SetFloat32)
UNSUPPORTED(fmi3GetInt8)
UNSUPPORTED(fmi3SetInt8)
UNSUPPORTED(fmi3GetUInt8)
UNSUPPORTED(fmi3SetUInt8)
UNSUPPORTED(fmi3GetInt16)
UNSUPPORTED(fmi3SetInt16)
UNSUPPORTED(fmi3GetUInt16)
UNSUPPORTED(fmi3SetUInt16)
UNSUPPORTED(fmi3GetUInt32)
UNSUPPORTED(fmi3SetUInt32)
UNSUPPORTED(fmi3GetInt64)
UNSUPPORTED(fmi3SetInt64)
UNSUPPORTED(fmi3GetUInt64)
UNSUPPORTED(fmi3SetUInt64)
UNSUPPORTED(fmi3GetBinary)
UNSUPPORTED(fmi3SetBinary)
UNSUPPORTED(fmi3GetClock)
UNSUPPORTED(fmi3SetClock)
UNSUPPORTED(fmi3GetNumberOfVariableDependencies)
UNSUPPORTED(fmi3GetVariableDependencies)
UNSUPPORTED(fmi3GetDirectionalDerivative)
UNSUPPORTED(fmi3GetAdjointDerivative)
UNSUPPORTED(fmi3GetOutputDerivatives)
UNSUPPORTED(fmi3GetIntervalDecimal)
UNSUPPORTED(fmi3GetIntervalFraction)
UNSUPPORTED(fmi3GetShiftDecimal)
UNSUPPORTED(fmi3GetShiftFraction)
UNSUPPORTED(fmi3SetIntervalDecimal)
UNSUPPORTED(fmi3SetIntervalFraction)
UNSUPPORTED(fmi3SetShiftDecimal)
UNSUPPORTED(fmi3SetShiftFraction)
UNSUPPORTED(fmi3CompletedIntegratorStep)
UNSUPPORTED(fmi3SetTime)
UNSUPPORTED(fmi3SetContinuousStates)
UNSUPPORTED(fmi3GetContinuousStateDerivatives)
UNSUPPORTED(fmi3GetEventIndicators)
UNSUPPORTED(fmi3GetContinuousStates)
UNSUPPORTED(fmi3GetNominalsOfContinuousStates)
UNSUPPORTED(fmi3GetNumberOfEventIndicators)
UNSUPPORTED(fmi3GetNumberOfContinuousStates)
UNSUPPORTED(fmi3ActivateModelPartition)

FMI3_FUNCTION(fmi3Instance, fmi3InstantiateModelExchange)(void) {
    return NULL;
}

FMI3_FUNCTION(fmi3Instance, fmi3InstantiateScheduledExecution)(void) {
    return NULL;
}
