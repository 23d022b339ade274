import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["src/web/js/{offline,start-worker}.js"], languageOptions: { sourceType: "script", globals: globals.worker } },
  { files: ["tests/**", "src/js/package/node.js"], languageOptions: { globals: globals.node } },
];
