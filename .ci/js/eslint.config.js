// The pages' scripts, against the browsers in docs/install.md, on plain HTTP.
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

const BROWSERS = ["ios_saf 15.0", "safari 15", "firefox 115", "chrome 100"];

// Written before there was a lint. Take a file off this list when it is rewritten.
const OLDER = [
  "board/{crops,geometry,gestures,marks}.js",
  "calibrating/{names,start}.js",
  "js/{dom,notify,words}.js",
  "scan/index.js",
  "splash/{motion,new,play}.js",
];

// eslint-plugin-compat does not see these members, which iOS 15.0 lacks.
const TOO_NEW = [
  "checkVisibility",
  "requestSubmit",
  "requestVideoFrameCallback",
  "roundRect",
  "showModal",
  "showPicker",
  "showPopover",
];

export default [
  { ignores: ["**/vendor/", ...OLDER.map((files) => `webui/static/${files}`)] },
  js.configs.recommended,
  compat.configs["flat/recommended"],
  esX.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { globals: globals.browser },
    settings: { browsers: BROWSERS, lintAllEsApis: true },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "es-x/no-array-prototype-at": ["error", { aggressive: true }],
      "es-x/no-array-prototype-findlast-findlastindex": ["error", { aggressive: true }],
      "es-x/no-array-prototype-toreversed": ["error", { aggressive: true }],
      "es-x/no-array-prototype-tosorted": ["error", { aggressive: true }],
      "es-x/no-array-prototype-tospliced": ["error", { aggressive: true }],
      "es-x/no-class-static-block": "error",
      "es-x/no-object-hasown": "error",
      "no-restricted-properties": [
        "error",
        ...TOO_NEW.map((property) => ({ property, message: "iOS 15.0 lacks it." })),
        { object: "AbortSignal", message: "iOS 15.0 lacks its static methods." },
        { property: "randomUUID", message: "Plain HTTP lacks it." },
        { object: "navigator", property: "clipboard", message: "Plain HTTP lacks it." },
      ],
    },
  },
];
