<?xml version="1.0" encoding="ISO-8859-1"?>
<fmiModelDescription fmiVersion="1.0" modelName="m" modelIdentifier="m" guid="g" numberOfContinuousStates="2" numberOfEventIndicators="1">
<TypeDefinitions><Type name="Gear"><EnumerationType min="1"><Item name="low"/><Item name="high"/></EnumerationType></Type></TypeDefinitions>
<DefaultExperiment startTime="0" stopTime="3" tolerance="1e-4"/>
<ModelVariables>
<ScalarVariable name="u" valueReference="0" causality="input"><Real start="0.5" unit="V"/></ScalarVariable>
<ScalarVariable name="y" valueReference="1" causality="output"><Real/><DirectDependency><Name>u</Name></DirectDependency></ScalarVariable>
<ScalarVariable name="minus" valueReference="1" alias="negatedAlias"><Real/></ScalarVariable>
<ScalarVariable name="gear" valueReference="2" variability="parameter"><Enumeration declaredType="Gear" start="1"/></ScalarVariable>
</ModelVariables>
<Implementation><CoSimulation_StandAlone><Capabilities canHandleVariableCommunicationStepSize="true"/></CoSimulation_StandAlone></Implementation>
</fmiModelDescription>
