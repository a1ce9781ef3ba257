// A Babylon.js scene on WebGPU, whose GLSL goes through the two replacement modules.

import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { ShaderMaterial } from "@babylonjs/core/Materials/shaderMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { RenderTargetTexture } from "@babylonjs/core/Materials/Textures/renderTargetTexture.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import * as twgsl from "shadewright/twgsl";
import glslang from "shadewright/webgpu-glslang";

const SIZE = 64;

const vertexSource = `
attribute vec3 position;
attribute vec2 uv;
uniform mat4 worldViewProjection;
varying vec2 vUv;
void main() {
  vUv = uv;
  gl_Position = worldViewProjection * vec4(position, 1.0);
}`;

// Tint's old build would refuse both the fall-through and `isnan`.
const fragmentSource = `
uniform sampler2D map;
uniform float blue;
varying vec2 vUv;
void main() {
  vec4 color = texture2D(map, vUv);
  switch (int(blue * 4.0)) {
    case 3: color.b += blue;
    case 4: color.g *= 0.5;
  }
  gl_FragColor = isnan(blue) ? vec4(0.0) : color;
}`;

function materialsOf(scene) {
  const options = { attributes: ["position", "uv"], uniforms: ["worldViewProjection", "blue"], samplers: ["map"] };
  const own = new ShaderMaterial("own", scene, { vertexSource, fragmentSource }, options);
  own.setTexture("map", RawTexture.CreateRGBATexture(Uint8Array.of(64, 200, 0, 255), 1, 1, scene));
  own.setFloat("blue", 0.75);
  const standard = new StandardMaterial("standard", scene, true);
  standard.diffuseColor = new Color3(0, 0.5, 0);
  const physical = new PBRMaterial("physical", scene, true);
  Object.assign(physical, { albedoColor: new Color3(1, 0, 0), metallic: 0, roughness: 1 });
  return [own, standard, physical];
}

/** Gives the colour in the middle of each of three squares, and how many shaders were translated. */
export async function draw() {
  let translations = 0;
  const convertSpirV2WGSL = (...args) => {
    translations++;
    return twgsl.convertSpirV2WGSL(...args);
  };
  const engine = new WebGPUEngine(document.createElement("canvas"));
  await engine.initAsync({ glslang: glslang() }, { twgsl: { convertSpirV2WGSL } });
  const scene = new Scene(engine);
  scene.clearColor = new Color4(0, 0, 0, 1);
  new FreeCamera("camera", new Vector3(0, 0, -3.5), scene);
  new HemisphericLight("light", new Vector3(0, 0, -1), scene).specular = Color3.Black();
  const target = new RenderTargetTexture("target", SIZE, scene);
  target.renderList = materialsOf(scene).map((material, i) =>
    Object.assign(CreatePlane("square", { size: 1 }, scene), { material, position: new Vector3(i - 1, 0, 0) }),
  );
  scene.customRenderTargets.push(target);
  engine.setSize(SIZE, SIZE);
  await scene.whenReadyAsync(true);
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  const pixels = await target.readPixels();
  const colourAt = (x) => [...pixels.subarray(4 * (SIZE * (SIZE / 2) + x)).subarray(0, 4)];
  return { colours: [10, 32, 54].map(colourAt), translations };
}
