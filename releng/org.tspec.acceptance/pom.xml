<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.tspec</groupId>
    <artifactId>org.tspec.parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.tspec.acceptance</artifactId>
  <description>Tests of the whole product: the command, the report in a browser, the manual and the architecture.</description>

  <dependencies>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.app</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.cli</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>info.laht.fmi4j</groupId>
      <artifactId>fmi-import</artifactId>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>slf4j-log4j12</artifactId>
        </exclusion>
        <exclusion>
          <groupId>log4j</groupId>
          <artifactId>log4j</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.siani.javafmi</groupId>
      <artifactId>fmu-wrapper</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <forkCount>2</forkCount>
    <!-- The opened package is for javafmi. -->
    <test.jvm.options>--add-opens java.prefs/java.util.prefs=ALL-UNNAMED -XX:TieredStopAtLevel=1</test.jvm.options>
    <jar.skipIfEmpty>true</jar.skipIfEmpty>
  </properties>

  <build>
    <testResources>
      <testResource>
        <directory>src/test/resources</directory>
        <filtering>true</filtering>
      </testResource>
    </testResources>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <dependenciesToScan>
            <dependency>org.tspec:org.tspec.cli:test-jar</dependency>
          </dependenciesToScan>
          <!-- This starts the longest tests, those of this module, first. -->
          <runOrder>alphabetical</runOrder>
          <systemPropertyVariables>
            <tspec.worker.options>${project.build.testOutputDirectory}/worker.options</tspec.worker.options>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
