out vec4 result;

void main() {
    result = vec4(0.3, 1.0, 0.45, 1.0);
}
