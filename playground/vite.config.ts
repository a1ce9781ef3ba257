import { defineConfig } from "vite";

// With a relative base the built page works from any folder of any static host.
export default defineConfig({ base: "./", worker: { format: "es" }, build: { chunkSizeWarningLimit: 2000 } });
