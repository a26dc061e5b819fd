import css from "@eslint/css";
import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: [".tools", "dist", "fuzz", "target"] },
  {
    files: ["**/*.{js,ts}"],
    extends: [js.configs.recommended, ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    // The type checker already reports undefined names, and has the declarations of the browser's globals.
    rules: { "no-undef": "off" },
  },
  {
    files: ["style/*.css"],
    language: "css/css",
    extends: [css.configs.recommended],
    rules: {
      // The variables are defined in another file.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // The allowed properties are cosmetic, so the page works in a browser that does not support them.
      "css/use-baseline": ["error", { available: "newly", allowProperties: ["accent-color", "break-after", "resize"] }],
    },
  },
);
