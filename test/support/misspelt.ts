import { resolve } from "node:path";
import ts from "typescript";

/** Each line has `<right|wrong>` in it. Gives those that do not compile, and those that should not. */
export function compileSpellings(prelude: string, templates: readonly string[]) {
  // TypeScript names files with forward slashes on every system.
  const file = resolve("examples/typed.ts").replaceAll("\\", "/");
  const spell = (choice) => templates.map((line) => line.replace(/<([^<>|]+)\|([^<>]+)>/, choice));
  const lines = [...prelude.split("\n"), ...spell("$1"), ...spell("$2")];
  const { options } = ts.convertCompilerOptionsFromJson(
    ts.readConfigFile("tsconfig.json", ts.sys.readFile).config.compilerOptions,
    ".",
  );
  const host = ts.createCompilerHost(options);
  const program = ts.createProgram([file], options, {
    ...host,
    getSourceFile: (name, version) =>
      name === file
        ? ts.createSourceFile(name, lines.join("\n"), version)
        : host.getSourceFile(name, version),
  });
  const source = program.getSourceFile(file);
  const faulty = program
    .getSemanticDiagnostics(source)
    .map(({ start }) => lines[source.getLineAndCharacterOfPosition(start).line]);
  return { faulty: [...new Set(faulty)], misspelt: spell("$2") };
}
