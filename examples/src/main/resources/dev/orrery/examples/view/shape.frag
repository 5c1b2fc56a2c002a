// Shades as the software renderer, Picture, does.
const vec3 KEY_LIGHT = vec3(-0.36, 0.8, 0.48);
const float FULL_SPECK = 0.04;

uniform int form;
uniform vec3 colour;

in vec3 inView;
in vec2 onDisc;
flat in vec3 toLight;
flat in float pixels;

out vec4 result;

void main() {
    float brightness = 1.0;
    if (form == BOX) {
        vec3 normal = normalize(cross(normalize(dFdx(inView)), normalize(dFdy(inView))));
        brightness = 0.56 + 0.48 * dot(normal, KEY_LIGHT);
    } else if (form == SPECK) {
        brightness = min(1.0, pixels * pixels / (FULL_SPECK * FULL_SPECK));
    } else if (form != RING) {
        float squared = dot(onDisc, onDisc);
        if (squared >= 1.0) {
            discard;
        }
        float outward = sqrt(1.0 - squared);
        if (form == GLOW) {
            brightness = 1.6 * pow(1.0 - sqrt(squared), 3.0);
        } else if (form == LAMP) {
            brightness = 1.0 + 0.8 * outward;
        } else {
            float lit = max(0.0, 0.75 * dot(normalize(toLight), vec3(onDisc, outward)) + 0.25);
            brightness = 0.2 + 0.3 * outward + 0.75 * lit;
        }
    }
    result = vec4(min(colour * brightness, 1.0), 1.0);
}
