import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // The compiler keeps no state between compiles, so the test files can share its modules and load them once.
    isolate: false,
    testTimeout: 60_000,
  },
});
