<fmiModelDescription fmiVersion="3.0" modelName="m" instantiationToken="t">
<CoSimulation modelIdentifier="m" fixedInternalStepSize="0.1" hasEventMode="1"/>
<TypeDefinitions><EnumerationType name="Gear"><Item name="low" value="1"/><Item name="high" value="5"/></EnumerationType></TypeDefinitions>
<ModelVariables>
<UInt64 name="n" valueReference="1" causality="structuralParameter" start="3"/>
<Float64 name="A" valueReference="2" causality="parameter" start="1 2 3 4 5 6">
<Dimension valueReference="1"/><Dimension start="2"/>
<Alias name="B"/>
</Float64>
<Float32 name="y" valueReference="3" causality="output"><Dimension start="4"/></Float32>
<Enumeration name="gear" valueReference="4" causality="input" declaredType="Gear" start="1"/>
<String name="s" valueReference="5" causality="parameter"><Start value="text"/></String>
<Clock name="tick" valueReference="6" causality="input"/>
</ModelVariables>
<ModelStructure>
<Output valueReference="3" dependencies="2 4"/>
<ContinuousStateDerivative valueReference="3"/>
<EventIndicator valueReference="2"/>
</ModelStructure>
</fmiModelDescription>
