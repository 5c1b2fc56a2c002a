/** One line gives a program all four libraries and JOML. */
module consumer {
    requires dev.orrery.gltf;
}
