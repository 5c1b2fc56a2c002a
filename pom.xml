<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.orrery</groupId>
  <artifactId>orrery-parent</artifactId>
  <version>0.2.0</version>
  <packaging>pom</packaging>

  <name>Orrery</name>
  <description>A multithreaded job system and transform hierarchy for Java engines.</description>

  <modules>
    <module>engine-jobs</module>
    <module>engine-loop</module>
    <module>engine-transform</module>
    <module>engine-gltf</module>
    <module>stress-tests</module>
    <module>examples</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-01-01T00:00:00Z</project.build.outputTimestamp>

    <joml.version>1.10.9</joml.version>
    <!-- docs/packages.md promises this one, and .ci/oldest-joml tests it. -->
    <joml.oldest>1.10.5</joml.oldest>
    <lwjgl.version>3.4.3</lwjgl.version>
    <jmh.version>1.37</jmh.version>
    <jcstress.version>0.16</jcstress.version>

    <!-- Modules override these. The classfile warnings are about JOML's jar. -->
    <javac.lint>all,-processing,-classfile</javac.lint>
    <test.jvmArguments/>
    <!-- Most tests are too short for the optimising compiler to pay. Those of the scheduler ask for it, with 4. -->
    <test.jitLevel>1</test.jitLevel>
    <test.timeout>120 s</test.timeout>

    <errorprone.common>-Xplugin:ErrorProne -XepExcludedPaths:.*/generated-(test-)?sources/.*</errorprone.common>
    <errorprone.main>${errorprone.common} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.orrery</errorprone.main>
    <errorprone.test>${errorprone.common} -Xep:NullAway:OFF</errorprone.test>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>engine-jobs</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>engine-loop</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>engine-transform</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.orrery</groupId>
        <artifactId>engine-gltf</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.jctools</groupId>
        <artifactId>jctools-core</artifactId>
        <version>4.0.7</version>
      </dependency>
      <dependency>
        <groupId>org.joml</groupId>
        <artifactId>joml</artifactId>
        <version>${joml.version}</version>
      </dependency>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <scope>import</scope>
        <type>pom</type>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-source-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.3</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <showWarnings>true</showWarnings>
            <useModulePath>false</useModulePath>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <useModulePath>false</useModulePath>
            <forkCount>2</forkCount>
            <systemPropertyVariables>
              <jqwik.database>target/jqwik-database-${surefire.forkNumber}</jqwik.database>
            </systemPropertyVariables>
            <argLine>-XX:TieredStopAtLevel=${test.jitLevel} ${test.jvmArguments}</argLine>
            <!-- Ends a hang that JUnit's timeout cannot: a jqwik property, or a thread that ignores interrupts. -->
            <forkedProcessTimeoutInSeconds>600</forkedProcessTimeoutInSeconds>
            <properties>
              <configurationParameters>
                junit.jupiter.execution.timeout.default = ${test.timeout}
                junit.jupiter.execution.timeout.threaddump.enabled = true
                jqwik.reporting.onlyfailures = true
              </configurationParameters>
            </properties>
          </configuration>
        </plugin>
        <!-- A module that lists this plugin gets its run-time dependencies in target/lib. -->
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
          <executions>
            <execution>
              <id>copy-libraries</id>
              <phase>package</phase>
              <goals>
                <goal>copy-dependencies</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputDirectory>${project.build.directory}/lib</outputDirectory>
                <overWriteReleases>true</overWriteReleases>
                <silent>true</silent>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- No checks. Its output is kept apart, so that a checked build never takes these classes as up to date. -->
    <profile>
      <id>quick</id>
      <activation>
        <property>
          <name>quick</name>
        </property>
      </activation>
      <build>
        <directory>${project.basedir}/target/quick</directory>
      </build>
    </profile>

    <!-- Error Prone and the formatter need the javac packages that .mvn/jvm.config opens. -->
    <profile>
      <id>checked</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs>
                <arg>-Xlint:${javac.lint}</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <!-- Linking a message's concatenation on a full heap would turn the failure into an InternalError. -->
                <arg>-XDstringConcat=inline</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.main}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone.test}</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>check-format</id>
                <phase>verify</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- A module with a descriptor is a library, and gets jars of its sources and its Javadoc. -->
    <profile>
      <id>library</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
        <file>
          <exists>${basedir}/src/main/java/module-info.java</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <executions>
              <execution>
                <id>pack-sources</id>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>write-javadoc</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>compile</classpathScope>
                  <longModulepath>false</longModulepath>
                  <arguments>
                    <argument>-XX:TieredStopAtLevel=1</argument>
                    <argument>${project.basedir}/../.mvn/ApiDocs.java</argument>
                    <argument>${project.build.directory}/apidocs</argument>
                    <argument>--release=${maven.compiler.release}</argument>
                    <argument>--module=${module.name}</argument>
                    <argument>--source-path=${project.build.sourceDirectory}</argument>
                    <argument>--module-path</argument>
                    <classpath/>
                    <argument>-encoding</argument>
                    <argument>UTF-8</argument>
                    <argument>-notimestamp</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <executions>
              <execution>
                <id>pack-javadoc</id>
                <goals>
                  <goal>jar</goal>
                </goals>
                <configuration>
                  <classifier>javadoc</classifier>
                  <classesDirectory>${project.build.directory}/apidocs</classesDirectory>
                  <!-- The plugin would not notice a page that has gone. -->
                  <forceCreation>true</forceCreation>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
