// Between 0 and 1, and smooth. The first channel has a random value in each texel.
float noise(vec2 p) {
  vec2 between = smoothstep(0.0, 1.0, fract(p));
  return textureLod(iChannel0, (floor(p) + between + 0.5) / 256.0, 0.0).r;
}

// Noise at five scales.
float layers(vec2 p) {
  float sum = 0.0;
  for (float weight = 0.5; weight > 0.02; weight *= 0.5) {
    sum += weight * noise(p);
    p = mat2(1.6, 1.2, -1.2, 1.6) * p;
  }
  return sum;
}
