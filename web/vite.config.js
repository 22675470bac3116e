import { readFileSync } from "node:fs";
import { encode } from "@alttiri/base85";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** Imports a gzip file as Z85, which is shorter than Base64. A script is safe only without `<`. */
const z85 = {
  name: "z85",
  load(path) {
    if (path.endsWith(".gz"))
      return `export default "${encode(readFileSync(path)).replaceAll("<", "~")}"`;
  },
};

export default defineConfig({
  plugins: [z85, viteSingleFile()],
  build: { modulePreload: { polyfill: false } },
});
