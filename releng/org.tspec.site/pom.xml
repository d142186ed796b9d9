<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.tspec</groupId>
    <artifactId>org.tspec.eclipse</artifactId>
    <version>0.1.0</version>
    <relativePath>../org.tspec.eclipse/pom.xml</relativePath>
  </parent>
  <artifactId>org.tspec.site</artifactId>
  <packaging>eclipse-repository</packaging>
  <description>The p2 update site.</description>
</project>
