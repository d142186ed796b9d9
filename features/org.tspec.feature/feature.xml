<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.tspec.feature" label="TSpec" version="0.2.0" provider-name="TSpec">
  <description>A test bench for control software in FMUs: write specs, run co-simulations and read their results.</description>
  <license>TSpec is under the MIT License. The libraries inside its engine keep their own licences.</license>
  <plugin id="org.tspec.ui" version="0.0.0"/>
</feature>
