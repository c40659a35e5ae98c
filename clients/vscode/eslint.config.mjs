import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const pageGlobals = [
  "atob",
  "Blob",
  "d3",
  "DecompressionStream",
  "document",
  "getComputedStyle",
  "matchMedia",
  "Response",
  "window",
];

export default defineConfig(
  {
    files: ["src/**/*.ts", "test/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }] },
  },
  {
    files: ["explorer.js"],
    languageOptions: { globals: Object.fromEntries(pageGlobals.map((name) => [name, "readonly"])) },
    rules: {
      "no-undef": "error",
      "no-unused-vars": "error",
      "prefer-const": "error",
      eqeqeq: "error",
    },
  },
);
