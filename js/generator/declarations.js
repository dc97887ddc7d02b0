// Usage: node js/generator/declarations.js
//
// Writes dist/types/, the types of the package's entries that ship as their sources, from those sources' JSDoc.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";

const FOLDERS = ["online", "colyseus", "peers"];

const root = dirname(import.meta.dirname);
const outDir = join(root, "dist/types");
const emitting = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true, rootDir: root, outDir };
const config = { extends: "./tsconfig.json", compilerOptions: emitting, include: FOLDERS };
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, root);

rmSync(outDir, { recursive: true, force: true });
const { diagnostics } = ts.createProgram(fileNames, options).emit(undefined, (path, text) => {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text.replaceAll('"../dist/index.js"', '"../../index.js"'));
});
if (diagnostics.length) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
