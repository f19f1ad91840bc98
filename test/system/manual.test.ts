import { describe, expect, onTestFinished, test } from "vitest";
import { PAGES, type Page, readPage } from "../manual/page.ts";
import { ADDRESS, install, projectsOf, runFailure, typeErrors } from "../manual/project.ts";
import { brokenReferences } from "../manual/references.ts";
import { scratchFolder } from "../support/scratch.ts";
import { serve } from "../support/serve.ts";

async function faultsOfCode(page: Page) {
  const root = scratchFolder();
  const needsServer = page.blocks.some(({ language, text }) => language === "ts" && text.includes(ADDRESS));
  const server = needsServer ? await serve() : undefined;
  onTestFinished(async () => void (await server?.stop()));
  const files = install(projectsOf(page), root, server?.url ?? ADDRESS);
  return typeErrors(files, root).join("\n") || (await runFailure(root));
}

describe.each(PAGES)("%s", (path) => {
  const page = readPage(path);

  test("names only what exists", () => {
    expect(brokenReferences(page)).toEqual([]);
  });

  if (projectsOf(page).length > 0) {
    test("has code that compiles and runs", async () => {
      expect(await faultsOfCode(page)).toBe("");
    });
  }
});

describe("the check itself", () => {
  const pageOf = (...lines: string[]) => readPage("docs/sample.md", lines.join("\n").replaceAll("~", "```"));

  test("finds a type error, on the page's own line", async () => {
    const page = pageOf(
      "# Title",
      "",
      "~ts",
      'import { sight } from "takeback";',
      "~",
      "",
      "~ts",
      "sight(6);",
      "~",
    );
    expect(await faultsOfCode(page)).toMatch(/page.test.ts:8 Argument of type 'number'/);
  });

  test("finds a false claim, in a version of a file that a later section replaces", async () => {
    const page = pageOf(
      ...[
        "<!--",
        "~ts file=sum.ts",
        "const sum = 1 + 1;",
        "~",
        "-->",
        "~ts file=sum.ts",
        "sum; // => 3",
        "~",
      ],
      ...["## Later", "~ts file=sum.ts replace", "export {};", "~"],
    );
    expect(await faultsOfCode(page)).toContain("expected 2 to deeply equal 3");
  });

  test("finds what does not exist", () => {
    const page = pageOf(
      "[a](gone.md) [b](games.md#gone) `takeback gone` `npm start -- --gone` `takeback serve --host`",
      ...["~sh", "npm run gone # takeback lost", "~", "~json", "{ a }", "~", "~js", "", "~"],
    );
    expect(brokenReferences(page)).toEqual([
      "There is no file gone.md.",
      "There is no heading games.md#gone.",
      "There is no script gone.",
      "There is no command takeback gone.",
      "takeback serve has no flag --gone.",
      "The block at line 6 is not JSON.",
      "The block at line 9 would not be run. Mark it ts.",
    ]);
  });
});
