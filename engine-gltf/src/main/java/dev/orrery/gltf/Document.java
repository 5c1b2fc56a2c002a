package dev.orrery.gltf;

import com.fasterxml.jackson.databind.JsonNode;
import de.javagl.jgltf.impl.v2.GlTF;

/** A file's JSON twice: its core as objects that obey the schema, and all of it as a tree, for materials and extensions. */
record Document(GlTF gltf, JsonNode json) {}
