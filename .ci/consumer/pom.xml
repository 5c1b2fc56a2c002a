<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.example</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>

  <description>A project that knows Orrery only by its installed jars. .ci/fresh-clone builds and runs it, and sets orrery.version.</description>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.orrery</groupId>
      <artifactId>engine-gltf</artifactId>
      <version>${orrery.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
        <!-- docs/packages.md explains each argument. -->
        <configuration>
          <failOnWarning>true</failOnWarning>
          <compilerArgs>
            <arg>-Xlint:all,-classfile</arg>
          </compilerArgs>
        </configuration>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <outputDirectory>${project.build.directory}/module-path</outputDirectory>
              <compilerArgs combine.children="append">
                <arg>--limit-modules=java.se</arg>
                <arg>--add-modules=dev.orrery.jobs,dev.orrery.loop,dev.orrery.transform,dev.orrery.gltf,org.joml,org.jspecify</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>class-path</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <!-- A root below the module descriptor, so that javac does not find that. -->
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}/consumer</root>
              </compileSourceRoots>
              <outputDirectory>${project.build.directory}/class-path</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <executions>
          <execution>
            <id>list-libraries</id>
            <phase>compile</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/libraries</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
