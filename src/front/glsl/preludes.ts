// Preludes: what an engine puts around a shader before it hands that to WebGL.

import { Stage } from "../../core/source/stage.ts";
import type { IncludedFile } from "../preprocess/host.ts";

export const PRELUDE_NAMES = ["three", "shadertoy", "none"] as const;
export type PreludeName = (typeof PRELUDE_NAMES)[number];

/** With "inferred", a shader gets Shadertoy's if it looks like one from there. */
export type PreludeChoice = PreludeName | "inferred" | IncludedFile;

export interface Prelude extends IncludedFile {
  /** For a shader without `#version`. */
  readonly version: number | undefined;
  /** Is read after a shader that has no `main`. */
  readonly epilogue?: string;
  /**
   * Present if the engine adds more than a prelude can show. These names, undefined macros and chunks in angle brackets
   * are then no errors in text that goes to the engine.
   */
  readonly unseenNames?: RegExp;
}

/** Of the empty file that stands for a chunk of the engine's. */
export const CHUNK_PATH = "<chunk>";

/** With two parameters, which tells it from that of the library "postprocessing". It may be a macro. */
const MAIN_IMAGE = /\bmainImage\s*\([^,()]*,[^,()]*\)/;
const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g;

/** Whether it has `mainImage` in the place of `main`. A version other than Shadertoy's shows that it is a part of more. */
export function isShadertoy(text: string): boolean {
  if (!text.includes("mainImage")) return false;
  const code = text.replace(COMMENT, " ");
  const isWhole = !/#\s*version\b/.test(code) || (/#\s*version\s+300\b/.test(code) && !/#\s*include\b/.test(code));
  return isWhole && MAIN_IMAGE.test(code) && !definesMain(code);
}

/** By its look alone. */
export function definesMain(text: string): boolean {
  return /\bvoid\s+main\s*\(/.test(text.replace(COMMENT, " "));
}

export function preludeFor(choice: PreludeChoice | undefined, stage: Stage, text: string): Prelude | undefined {
  if (typeof choice === "object") return usersPrelude(choice);
  const isInferred = choice === "inferred" && stage === Stage.Fragment && isShadertoy(text);
  if (isInferred || (choice === "shadertoy" && stage === Stage.Fragment)) return shadertoy(text.replace(COMMENT, " "));
  return choice === "three" ? three(stage, text.replace(COMMENT, " ")) : undefined;
}

/** Its `#version` is the shader's, unless that has its own. */
function usersPrelude({ path, text }: IncludedFile): Prelude {
  const directive = /^[ \t]*#[ \t]*version[ \t]+(\d+)[ \t\w]*/m;
  const version = directive.exec(text)?.[1];
  return { path, text: text.replace(directive, ""), version: version === undefined ? undefined : Number(version) };
}

function precisions(): string {
  const shapes = ["2D", "3D", "Cube", "2DArray"].flatMap((shape) =>
    ["", "i", "u"].map((kind) => `${kind}sampler${shape}`),
  );
  const types = ["float", "int", ...shapes, "sampler2DShadow", "samplerCubeShadow", "sampler2DArrayShadow"];
  return types.map((type) => `precision highp ${type};\n`).join("");
}

const SHADERTOY_UNIFORMS = `vec3 iResolution, float iTime, float iTimeDelta, float iFrameRate, int iFrame,
  float iChannelTime[4], vec3 iChannelResolution[4], vec4 iMouse, vec4 iDate, float iSampleRate,
  sampler2D iChannel0, sampler2D iChannel1, sampler2D iChannel2, sampler2D iChannel3`;

/** A shader may declare a uniform itself, as it must for a channel that is a cube. */
function shadertoy(code: string): Prelude {
  const own = new Set(code.match(/\buniform\b[^;]*/g)?.flatMap((declaration) => declaration.split(/\W+/)));
  const uniforms = SHADERTOY_UNIFORMS.split(/,\s+/).filter((each) => !own.has(each.split(/\W/)[1]));
  return {
    path: "<shadertoy>",
    version: 300,
    text: `${precisions()}#define HW_PERFORMANCE 1\n${uniforms.map((each) => `uniform ${each};\n`).join("")}`,
    epilogue: `layout(location = 0) out highp vec4 shadertoy_color;
void main() { mainImage(shadertoy_color, gl_FragCoord.xy); }
`,
  };
}

const THREE_LOOKUPS = `texture2D texture, textureCube texture, texture2DProj textureProj, texture2DLodEXT textureLod,
  texture2DProjLodEXT textureProjLod, textureCubeLodEXT textureLod, texture2DGradEXT textureGrad,
  texture2DProjGradEXT textureProjGrad, textureCubeGradEXT textureGrad`;

/** By the macro that three.js defines when it adds them. */
const THREE_ATTRIBUTES = {
  USE_INSTANCING: ["mat4 instanceMatrix"],
  USE_INSTANCING_COLOR: ["vec3 instanceColor"],
  USE_UV1: ["vec2 uv1"],
  USE_UV2: ["vec2 uv2"],
  USE_UV3: ["vec2 uv3"],
  USE_TANGENT: ["vec4 tangent"],
  USE_COLOR: ["vec3 color"],
  USE_COLOR_ALPHA: ["vec4 color"],
  USE_SKINNING: ["vec4 skinIndex", "vec4 skinWeight"],
};

/** For a `ShaderMaterial`: three.js's manual, "WebGLProgram". */
function three(stage: Stage, code: string): Prelude {
  const lookups = THREE_LOOKUPS.split(/,\s+/).map((pair) => `#define ${pair}\n`);
  const camera = "uniform mat4 viewMatrix;\nuniform vec3 cameraPosition;\nuniform bool isOrthographic;\n";
  const common = `${precisions()}#define HIGH_PRECISION\n${lookups.join("")}${camera}`;
  const prelude = { path: "<three>", version: 300 };
  // Among the unseen names are the material's `defines`, which are in capitals by custom.
  if (stage !== Stage.Vertex) {
    const hasOwnOutput =
      /^\s*(?:layout\s*\([^)]*\)\s*)?out\s[^;(),]*;/m.test(code) && !/(?:gl_F|pc_f)ragColor/.test(code);
    const output = "layout(location = 0) out highp vec4 pc_fragColor;\n#define gl_FragColor pc_fragColor\n";
    const text = `${common}#define varying in\n#define gl_FragDepthEXT gl_FragDepth\n${hasOwnOutput ? "" : output}`;
    const unseenNames =
      /^(?:[A-Z][A-Z\d_]*|linearToOutputTexel|luminance|saturate|\w*[tT]oneMapping\w*|\w+Transfer[EO]\w+)$/;
    return { ...prelude, text, unseenNames };
  }
  const optional = Object.entries(THREE_ATTRIBUTES).map(([macro, declarations]) => {
    const condition = macro === "USE_COLOR" ? " && !defined USE_COLOR_ALPHA" : "";
    return `#if defined ${macro}${condition}\n${declarations.map((each) => `in ${each};\n`).join("")}#endif\n`;
  });
  const text = `${common}#define attribute in
#define varying out
uniform mat4 modelMatrix;
uniform mat4 modelViewMatrix;
uniform mat4 projectionMatrix;
uniform mat3 normalMatrix;
in vec3 position;
in vec3 normal;
in vec2 uv;
${optional.join("")}`;
  return {
    ...prelude,
    text,
    unseenNames: /^(?:[A-Z][A-Z\d_]*|instance(?:Matrix|Color)|uv[123]|tangent|color|skin(?:Index|Weight))$/,
  };
}
