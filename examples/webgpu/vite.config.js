// From the repository's root, after a build: npx vite examples/webgpu
import { vite as shadewright } from "shadewright/plugin";

export default { plugins: [shadewright()], build: { target: "es2022" } };
