import axe from "axe-core";
import type { Page } from "playwright-core";

/** What axe finds serious or critical on the page as it stands, a line for each element. */
export async function seriousFindings(page: Page): Promise<string[]> {
  // The page's content security policy forbids a script tag, but not the debugger.
  await page.evaluate(`window.axe || (() => { ${axe.source} })(), null`);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ["violations"] })`);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}
