<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.tspec</groupId>
    <artifactId>org.tspec.eclipse</artifactId>
    <version>0.2.0</version>
    <relativePath>../../releng/org.tspec.eclipse/pom.xml</relativePath>
  </parent>
  <artifactId>org.tspec.ui.tests</artifactId>
  <packaging>eclipse-test-plugin</packaging>
  <description>Tests that drive a real workbench.</description>

  <properties>
    <!-- These JVMs end too soon for the optimising compiler and the check of bytecode to pay. -->
    <brief.jvm>-XX:TieredStopAtLevel=1 -XX:+UseTransparentHugePages -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote</brief.jvm>
    <engine.archive>-XX:+AutoCreateSharedArchive "-XX:SharedArchiveFile=${project.build.directory}/engine.jsa"</engine.archive>
    <one.worker>-XX:ActiveProcessorCount=1 "-Dtspec.worker.options=${project.basedir}/worker.options"</one.worker>
  </properties>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>target-platform-configuration</artifactId>
        <configuration>
          <dependency-resolution>
            <extraRequirements>
              <requirement>
                <type>eclipse-feature</type>
                <id>org.tspec.platform.feature</id>
                <versionRange>0.0.0</versionRange>
              </requirement>
            </extraRequirements>
          </dependency-resolution>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-surefire-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <useUIHarness>true</useUIHarness>
          <product>org.tspec.ui.workbench</product>
          <application>org.eclipse.ui.ide.workbench</application>
          <forkedProcessTimeoutInSeconds>600</forkedProcessTimeoutInSeconds>
          <argLine>--enable-native-access=ALL-UNNAMED ${brief.jvm} -XX:+UseSerialGC -Xms256m</argLine>
          <!-- The first engine leaves an archive of its classes, with which the later ones start faster. So LaunchTest,
               whose engines load the most classes, goes first. -->
          <runOrder>reversealphabetical</runOrder>
          <environmentVariables>
            <TSPEC_JAVA_OPTIONS>${brief.jvm} ${engine.archive} ${one.worker}</TSPEC_JAVA_OPTIONS>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
