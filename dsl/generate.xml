<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs a module's MWE2 workflow into target/src-gen, unless its inputs are older than the last run. -->
<project default="generate">
  <uptodate property="generated" targetfile="target/generated.stamp">
    <srcfiles dir=".." includes="${inputs} generate.xml"/>
    <srcfiles dir="../.." includes="pom.xml"/>
  </uptodate>

  <target name="generate" unless="generated">
    <delete dir="target/src-gen"/>
    <java classname="org.eclipse.emf.mwe2.launch.runtime.Mwe2Launcher" classpath="${generator.classpath}"
          fork="true" failonerror="true">
      <jvmarg line="${brief.jvm.options}"/>
      <jvmarg value="-Dguice_bytecode_gen_option=DISABLED"/>
      <arg file="${workflow}"/>
      <arg value="--param"/>
      <arg value="base=${basedir}"/>
    </java>
    <!-- The launcher exits with 0 after a usage error. -->
    <fail message="${workflow} generated nothing">
      <condition><not><available file="target/src-gen/org"/></not></condition>
    </fail>
    <touch file="target/generated.stamp"/>
  </target>
</project>
