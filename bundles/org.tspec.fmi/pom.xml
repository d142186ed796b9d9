<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.tspec</groupId>
    <artifactId>org.tspec.parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>org.tspec.fmi</artifactId>
  <description>FMU archives, model descriptions and the only native calls.</description>

  <dependencies>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.fmus</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>info.laht.fmi4j</groupId>
      <artifactId>fmi-import</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
    </dependency>
    <!-- FMI4j is the only user of SLF4J here. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
