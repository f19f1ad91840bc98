/** A page of the manual, read for what can be checked. docs/contributing.md has the conventions. */
import { readdirSync, readFileSync } from "node:fs";
import Slugger from "github-slugger";
import { marked } from "marked";

export interface Block {
  readonly language: string;
  readonly text: string;
  /** Of its first line of code, from 1. */
  readonly line: number;
  /** How many headings come before it. */
  readonly section: number;
  readonly file: string | undefined;
  readonly replaces: boolean;
}

export interface Page {
  readonly path: string;
  readonly blocks: Block[];
  readonly inlineCode: string[];
  readonly links: string[];
  readonly anchors: string[];
}

export const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];

export function readPage(path: string, text = readFileSync(path, "utf8")): Page {
  // A hidden block is an ordinary one inside a comment.
  const source = text.replaceAll("\r\n", "\n").replace(/^(<!--|-->)$/gm, "");
  const page: Page = { path, blocks: [], inlineCode: [], links: [], anchors: [] };
  const slugger = new Slugger();
  const fences = [...source.matchAll(/^ *(`{3,})(\S.*)\n[\s\S]*?^ *\1$/gm)];
  marked.walkTokens(marked.lexer(source), (token) => {
    if (token.type === "heading") page.anchors.push(slugger.slug(token.text));
    if (token.type === "codespan") page.inlineCode.push(token.text);
    if (token.type === "link" || token.type === "image") page.links.push(token.href);
    if (token.type !== "code" || !token.lang) return;
    const [language, ...words] = token.lang.split(/\s+/);
    page.blocks.push({
      language,
      text: token.text,
      line: source.slice(0, fences[page.blocks.length]?.index).split("\n").length + 1,
      section: page.anchors.length,
      file: words.find((word: string) => word.startsWith("file="))?.slice("file=".length),
      replaces: words.includes("replace"),
    });
  });
  return page;
}
