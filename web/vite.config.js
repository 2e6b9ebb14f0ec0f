import { defineConfig } from "vite";

export default defineConfig({
  // With relative paths, the built folder can be hosted anywhere.
  base: "./",
  worker: { format: "es" },
  server: { fs: { allow: [".", "../bindings/js/dist"] } },
});
