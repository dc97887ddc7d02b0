import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "js/dist/", "web/dist/", "web/engine/"] },
  js.configs.recommended,
  // Which of the two a source file may use is left to tsc. Tests use both, since they send functions to pages.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: use textContent, or make() from web/shared/dom.js.",
        })),
      ],
    },
  },
  {
    files: ["web/**/*.js"],
    ignores: ["web/home/**", "web/test/**"], // the home page shows the others, and a test is no page
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "\\.\\./(home|sandbox|calculator|slingshot|platformer|dogfight)/",
              message: "What two pages use belongs in web/shared/.",
            },
          ],
        },
      ],
    },
  },
];
