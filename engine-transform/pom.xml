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

  <artifactId>engine-transform</artifactId>
  <description>A transform hierarchy resolved by parallel jobs.</description>

  <properties>
    <module.name>dev.orrery.transform</module.name>
    <test.jvmArguments>--add-modules jdk.incubator.vector</test.jvmArguments>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.orrery</groupId>
      <artifactId>engine-loop</artifactId>
    </dependency>
    <dependency>
      <groupId>org.joml</groupId>
      <artifactId>joml</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>incubator-warning-off</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <javac.lint>all,-processing,-classfile,-incubating</javac.lint>
      </properties>
    </profile>

    <!--
      An older javac cannot be told to keep quiet about an incubator module. So the real compilation tolerates warnings,
      and leaves the checks to two others, whose output is unused: one for the files that need that module, and one that
      refuses warnings in all the rest.
    -->
    <profile>
      <id>incubator-warning-tolerated</id>
      <activation>
        <jdk>[17,25)</jdk>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <failOnWarning>false</failOnWarning>
                  <compilerArgs combine.self="override">
                    <arg>-proc:none</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>check-vector-code</id>
                <phase>process-classes</phase>
                <goals>
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <failOnWarning>false</failOnWarning>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/main/java/dev</root>
                  </compileSourceRoots>
                  <testIncludes>
                    <include>**/*Vector*.java</include>
                  </testIncludes>
                  <outputDirectory>${project.build.directory}/vector-check</outputDirectory>
                  <compilerArgs combine.children="append">
                    <arg>--add-modules=jdk.incubator.vector</arg>
                    <arg>${errorprone.main}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>refuse-warnings</id>
                <phase>process-classes</phase>
                <goals>
                  <!-- The compile goal would make its output the module's artifact. -->
                  <goal>testCompile</goal>
                </goals>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/main/java/dev</root>
                  </compileSourceRoots>
                  <testExcludes>
                    <exclude>**/*Vector*.java</exclude>
                  </testExcludes>
                  <outputDirectory>${project.build.directory}/warning-check</outputDirectory>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.main}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
