<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.orrery</groupId>
    <artifactId>orrery-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>engine-gltf</artifactId>
  <description>A reader of glTF 2.0 files, which gives prefabs, clips, skins and meshes.</description>

  <properties>
    <module.name>dev.orrery.gltf</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.orrery</groupId>
      <artifactId>engine-transform</artifactId>
    </dependency>
    <dependency>
      <groupId>de.javagl</groupId>
      <artifactId>jgltf-impl-v2</artifactId>
      <version>2.0.4</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.19.2</version>
    </dependency>
    <dependency>
      <groupId>org.lwjgl</groupId>
      <artifactId>lwjgl-meshoptimizer</artifactId>
      <version>${lwjgl.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- These hide the vector module, about which javac would warn. See docs/packages.md. -->
              <compilerArgs combine.children="append">
                <arg>--limit-modules=java.se</arg>
                <arg>--add-modules=dev.orrery.jobs,dev.orrery.loop,dev.orrery.transform,org.joml,org.jspecify</arg>
                <arg>--add-modules=com.fasterxml.jackson.annotation,com.fasterxml.jackson.core,com.fasterxml.jackson.databind</arg>
                <arg>--add-modules=jgltf.impl.v2,org.lwjgl,org.lwjgl.meshoptimizer</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Under an ASCII locale the JVM cannot open a file whose name is in another script. -->
          <environmentVariables>
            <LC_ALL>C.UTF-8</LC_ALL>
          </environmentVariables>
          <!-- These tests run as a program without the decoder does. The examples module tests with it. -->
          <classpathDependencyExcludes>
            <exclude>org.lwjgl:lwjgl-meshoptimizer</exclude>
          </classpathDependencyExcludes>
          <systemPropertyVariables>
            <orrery.root>${project.basedir}/..</orrery.root>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
