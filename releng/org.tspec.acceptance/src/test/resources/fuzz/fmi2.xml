<fmiModelDescription fmiVersion="2.0" modelName="m" guid="g" numberOfEventIndicators="1">
<ModelExchange modelIdentifier="m"><SourceFiles><File name="all.c"/></SourceFiles></ModelExchange>
<TypeDefinitions><SimpleType name="Speed"><Real unit="m/s" min="0" max="INF"/></SimpleType></TypeDefinitions>
<DefaultExperiment stepSize="0.01"/>
<ModelVariables>
<ScalarVariable name="v" valueReference="0" causality="output" initial="exact"><Real declaredType="Speed" start="1"/></ScalarVariable>
<ScalarVariable name="der(v)" valueReference="1"><Real derivative="1"/></ScalarVariable>
<ScalarVariable name="on" valueReference="2" causality="input" variability="discrete"><Boolean start="true"/></ScalarVariable>
</ModelVariables>
<ModelStructure>
<Outputs><Unknown index="1" dependencies="1 3"/></Outputs>
<Derivatives><Unknown index="2"/></Derivatives>
</ModelStructure>
</fmiModelDescription>
