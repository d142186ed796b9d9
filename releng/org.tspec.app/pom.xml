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
  <artifactId>org.tspec.app</artifactId>
  <description>The one jar that ./tspec runs, with the caches that make it start quickly.</description>

  <dependencies>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.cli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tspec</groupId>
      <artifactId>org.tspec.fmus</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <outputFile>${project.build.directory}/shaded.jar</outputFile>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <!-- Classes from a signed jar cannot go into the start-up cache. -->
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/eclipse.inf</exclude>
                    <exclude>**/module-info.class</exclude>
                    <exclude>.api_description</exclude>
                    <exclude>.options</exclude>
                    <exclude>about.*</exclude>
                    <exclude>modeling32.png</exclude>
                    <exclude>plugin.xml</exclude>
                  </excludes>
                </filter>
                <!-- The codecs come for some twenty platforms. -->
                <filter>
                  <artifact>com.github.luben:zstd-jni</artifact>
                  <includes>
                    <include>com/**</include>
                    <include>darwin/**</include>
                    <include>linux/aarch64/**</include>
                    <include>linux/amd64/**</include>
                    <include>win/amd64/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>org.xerial.snappy:snappy-java</artifact>
                  <includes>
                    <include>org/xerial/snappy/*</include>
                    <include>org/xerial/snappy/buffer/**</include>
                    <include>org/xerial/snappy/pool/**</include>
                    <include>org/xerial/snappy/native/Linux/aarch64/**</include>
                    <include>org/xerial/snappy/native/Linux/x86_64/**</include>
                    <include>org/xerial/snappy/native/Mac/**</include>
                    <include>org/xerial/snappy/native/Windows/x86_64/**</include>
                  </includes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>plugin.properties</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>bash</executable>
              <arguments>
                <argument>finish.sh</argument>
                <argument>${java.home}</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
