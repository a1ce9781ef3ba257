// The shaders that the page offers.

import contours from "../examples/contours.frag?raw";
import padding from "../examples/padding.vert?raw";
import particles from "../examples/particles.hlsl?raw";
import sphere from "../examples/sphere.hlsl?raw";
import tunnel from "../examples/tunnel.frag?raw";
import type { Job } from "./job.ts";

const USUAL = { language: "glsl", stage: "fragment", target: "vulkan1.1", optimize: false } as const;

export const EXAMPLES: Readonly<Record<string, Job>> = {
  "Contours (GLSL)": { ...USUAL, source: contours },
  "Tunnel (WebGL)": { ...USUAL, source: tunnel },
  "Padding (GLSL)": { ...USUAL, source: padding, stage: "vertex" },
  "Sphere (HLSL)": { ...USUAL, source: sphere, language: "hlsl" },
  "Particles (HLSL)": { ...USUAL, source: particles, language: "hlsl", stage: "compute" },
};
