import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";

interface Manifest {
  readonly exports: Readonly<Record<string, { readonly types?: string }>>;
}

const HEAD = `# The library's public surface

\`npm run surface\` writes this from the built declarations. Each entry point is a namespace, which lists its exports. The
other declarations cannot be imported, but an export's signature leads to them.

`;

const SILENT = { default: { logLevel: ExtractorLogLevel.None } };

/** One report for all entry points, so that a type which several of them mention stands once. */
export function libraryReport(): string {
  // Inside the package, or the extractor would take the declarations for another's.
  const folder = mkdtempSync(resolve("dist", "surface-"));
  try {
    const entry = join(folder, "index.d.ts");
    writeFileSync(entry, entryPoints());
    const { succeeded } = Extractor.invoke(configFor(entry, folder), {
      localBuild: true,
      messageCallback(message) {
        message.handled = message.category === "console";
      },
    });
    if (!succeeded) throw new Error("The declarations in dist/ cannot be read.");
    const report = readFileSync(join(folder, "takeback.api.md"), "utf8");
    // Whether a declaration has a comment is no part of the surface.
    return HEAD + report.slice(report.indexOf("```ts")).replace(/^ *(\/\/ .*|\/\*\*[\s\S]*?\*\/)\n/gm, "");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function entryPoints(): string {
  const { exports }: Manifest = JSON.parse(readFileSync("package.json", "utf8"));
  const lines = Object.entries(exports).flatMap(([path, { types }]) => {
    const name = `takeback${path.slice(1).replace("/", "_")}`;
    return types
      ? `import * as ${name} from "../../${types.replace(/\.d\.ts$/, ".js")}";\nexport { ${name} };`
      : [];
  });
  return lines.join("\n");
}

function configFor(entry: string, folder: string): ExtractorConfig {
  const compilerOptions = {
    module: "nodenext",
    target: "es2023",
    types: ["node"],
    strict: true,
    skipLibCheck: true,
  };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: resolve("package.json"),
    configObject: {
      projectFolder: resolve("."),
      mainEntryPointFilePath: entry,
      compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFileName: "takeback",
        reportFolder: folder,
        reportTempFolder: join(folder, "temp"),
        includeForgottenExports: true,
      },
      newlineKind: "lf",
      messages: { extractorMessageReporting: SILENT, tsdocMessageReporting: SILENT },
    },
  });
}
