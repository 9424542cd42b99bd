import { defineConfig } from "vite";

export default defineConfig({
  // `npm run dev` serves the page from its sources, in front of a running `fatima author`.
  server: { proxy: { "/api": { target: process.env.FATIMA_URL ?? "http://127.0.0.1:7411" } } },
  build: {
    // The binary embeds exactly three files, by name.
    rolldownOptions: {
      onwarn: (warning, warn) => warning.code === "MODULE_LEVEL_DIRECTIVE" || warn(warning),
      output: {
        entryFileNames: "page.js",
        assetFileNames: "page[extname]",
        comments: { legal: true },
      },
    },
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: false,
    chunkSizeWarningLimit: 2000,
    reportCompressedSize: false,
  },
});
