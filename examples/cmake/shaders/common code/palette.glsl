const vec3 BASE_COLOR = vec3(0.9, 0.5, 0.2);
