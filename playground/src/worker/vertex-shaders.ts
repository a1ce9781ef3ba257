// A triangle over the whole canvas, for a fragment shader that we have written. Each varying gets `(u, v, 0, 1)`, or as
// much of it as it has room for, and a flat one gets zero.

/** What a fragment shader needs around it. */
export interface Frame {
  readonly vertexCode: string;
  /** The output that is shown. */
  readonly location: number;
  readonly writesDepth: boolean;
}

const WGSL_FIELD = /@location\((\d+)\)((?: @\w+\([^)]*\))*) (?:\S+: )?(\w+)/g;
const GLSL_INPUT = /^(?:layout\([^)]*\) )?((?:\w+ )*)in (?:\w+p )?(\w+) (\w+)(?:\[(\d+)\])?;/gm;

/** Undefined if the shader gives no colour that a canvas can take. */
export function wgslFrame(code: string, isTurnedOver: boolean): Frame | undefined {
  const [, parameters = "", result = ""] = /@fragment\s+fn [^(]+\((.*?)\)(?: -> (.*))? \{/.exec(code) ?? [];
  const fieldsOf = (part: string): RegExpExecArray[] => {
    const struct = new RegExp(`^struct ${/\w*$/.exec(part)?.[0]} \\{[^}]*`, "m").exec(code)?.[0];
    return [...(struct ?? part).matchAll(WGSL_FIELD)];
  };
  const colour = fieldsOf(result).find(([, , , type]) => /^vec4[fh]$/.test(type));
  if (colour === undefined) return undefined;
  const inputs = fieldsOf(parameters);
  const fields = inputs.map(
    ([, location, attributes, type]) => `@location(${location})${attributes} at${location}: ${type},`,
  );
  const values = inputs.map(([, , attributes, type]) =>
    attributes.includes("flat") ? `, ${type}()` : `, ${type}(value.${lettersFor(/vec(\d)/.exec(type)?.[1])})`,
  );
  const vertexCode = `${code.includes("enable f16") ? "enable f16;" : ""}
    struct Out { @builtin(position) position: vec4f, ${fields.join(" ")} }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
      let at = vec2f(f32(i & 1) * 2, f32(i & 2));
      let value = vec4f(at.x, ${isTurnedOver ? "1 - " : ""}at.y, 0, 1);
      return Out(vec4f(at * 2 - 1, 0.5, 1)${values.join("")});
    }`;
  return { vertexCode, location: Number(colour[1]), writesDepth: code.includes("@builtin(frag_depth)") };
}

/** A canvas of WebGL takes only the first location. */
export function glslFrame(code: string, isTurnedOver: boolean): Frame | undefined {
  if (!/^layout\(location = 0\) out (?:\w+p )?(?:float|vec\d) /m.test(code)) return undefined;
  const inputs = [...code.matchAll(GLSL_INPUT)];
  const outputs = inputs.map(([line]) => line.replace(/\bin /, "out "));
  const stores = inputs.flatMap(([, qualifiers, type, name, length]) => {
    const [, kind, first, second = first] = /(vec|mat)(\d)(?:x(\d))?/.exec(type) ?? [];
    const columns = Array(kind === "mat" ? Number(first) : 1).fill(`value_.${lettersFor(second)}`);
    const places = length ? Array.from({ length: Number(length) }, (_, i) => `${name}[${i}]`) : [name];
    return places.map((place) => `${place} = ${type}(${qualifiers.includes("flat") ? 0 : columns});`);
  });
  const vertexCode = `#version 300 es
    ${code.match(/^#extension.*(?:noperspective|interpolation).*/gm)?.join("\n") ?? ""}
    ${outputs.join("\n")}
    void main() {
      vec2 at_ = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
      vec4 value_ = vec4(at_.x, ${isTurnedOver ? "1.0 - " : ""}at_.y, 0, 1);
      gl_Position = vec4(at_ * 2.0 - 1.0, 0, 1);
      ${stores.join(" ")}
    }`;
  return { vertexCode, location: 0, writesDepth: false };
}

function lettersFor(width = "1"): string {
  return "xyzw".slice(0, Number(width));
}
