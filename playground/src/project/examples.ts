// The shaders that the page offers.

import { projectOf } from "./guess.ts";
import type { Project } from "./project.ts";

const TEXTS = import.meta.glob<string>("../../examples/*", { query: "?raw", import: "default", eager: true });

function example(...names: string[]): Project {
  return projectOf(names.map((name) => ({ name, text: TEXTS[`../../examples/${name}`] })));
}

export const EXAMPLES: Readonly<Record<string, Project>> = {
  "Contours (GLSL)": example("contours.frag"),
  "Clouds (Shadertoy)": example("clouds.glsl", "noise.glsl"),
  "Tunnel (WebGL)": example("tunnel.frag"),
  "Padding (GLSL)": example("padding.vert"),
  "Sphere (HLSL)": example("sphere.hlsl"),
  "Particles (HLSL)": example("particles.hlsl"),
  "Shapes (Slang)": {
    ...example("scene.slang", "shapes.slang"),
    values: { "loose uniforms/softness": [0.2], "loose uniforms/color": [0.95, 0.45, 0.2] },
  },
  "Learning (Slang)": example("learning.slang"),
  "Julia set (WGSL)": example("julia.wgsl"),
};
