import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, type FrameLocator } from "playwright-core";
import { browserFlags, required } from "./codeServer";

const demo = join(required("SCRATCH"), "shapes");
cpSync(required("DEMO"), demo, { recursive: true });
const browser = chromium.launch({ executablePath: required("CHROMIUM"), args: browserFlags });
const surprises: string[] = [];

after(async () => {
  await (await browser).close();
  assert.deepEqual(surprises, []);
});

/** The explorer inside the report of one run. */
async function explore(colorScheme: "light" | "dark", ...options: string[]): Promise<FrameLocator> {
  const report = join(demo, "report.html");
  const command = ["check", "--only", "shape", "--format", "html", "-o", report, ...options];
  const run = spawnSync(required("VIGIL"), command, { cwd: demo, encoding: "utf8" });
  assert.ok(run.status === 0 || run.status === 1, run.stderr);
  const page = await (await browser).newPage({ colorScheme });
  const address = pathToFileURL(report).href;
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (request) => request.url() !== address && surprises.push(request.url()));
  await page.goto(address);
  return page.frameLocator("iframe");
}

const links = (explorer: FrameLocator, selector: string) =>
  explorer
    .locator(`.now ${selector}`)
    .evaluateAll((arrows) => arrows.map((arrow) => arrow.getAttribute("data-link")).sort());

void test("steps through a counterexample beside its source", async () => {
  const explorer = await explore("light", "Lists.java");
  const line = explorer.locator(".source [aria-current]");
  assert.match(await explorer.locator(".banner").innerText(), /cycle, #1 → #2 → #1/);
  assert.match(await line.innerText(), /return last/);
  assert.deepEqual(await links(explorer, ".arrow.wrong"), ["#1.next #2", "#2.next #1"]);

  await explorer.getByRole("button", { name: "Back" }).click();
  assert.match(await line.innerText(), /last\.next = head/);
  assert.match(await explorer.locator(".caption").innerText(), /#2\.next = #1/);
  assert.deepEqual(await links(explorer, ".arrow.changed"), ["#2.next #1"]);

  await explorer.getByRole("button", { name: "Start" }).press("Home");
  assert.deepEqual(await links(explorer, "[data-link]"), ["#1.next #2"]);
  await explorer.getByRole("button", { name: "Next" }).press("ArrowRight");
  assert.match(await line.innerText(), /if \(head == null/);
  assert.match(await explorer.locator(".position").innerText(), /^Step 1 of/);
});

void test("follows the theme, and can leave it", async () => {
  const explorer = await explore("dark", "queue.c");
  const brightness = () =>
    explorer
      .locator("body")
      .evaluate((body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)?.[0]));
  assert.ok((await brightness()) < 64);
  await explorer.getByRole("button", { name: "Light or dark" }).click();
  assert.ok((await brightness()) > 192);
});

void test("shows a large space by neighbourhood, with its contracts and rules", async () => {
  const formula = "G ({terminated} -> {identicNeighbours} | !{identicNeighbours})";
  const explorer = await explore("light", "attestor/mirror.attestor", "--ltl", formula);
  assert.match(await explorer.locator(".position").innerText(), /The nearest \d\d of \d\d,\d{3} /);
  await explorer.getByRole("button", { name: "Final states" }).click();
  assert.match(await explorer.locator(".caption").innerText(), /it has returned/);
  await explorer.locator(".state:not(.chosen)").first().click();
  assert.match(await explorer.locator(".caption").innerText(), /before line/);

  await explorer.getByRole("tab", { name: "Contracts" }).click();
  await explorer.getByRole("button", { name: "Given" }).first().click();
  assert.match(await explorer.locator(".source [aria-current]").innerText(), /tree != null/);
  await explorer.getByRole("tab", { name: "Grammar" }).click();
  await explorer.getByRole("button", { name: "Show more" }).click();
  assert.equal(await explorer.locator("article").count(), 14);
});

void test("shows source text as text", async () => {
  const markup = "</script><img src=x onerror=alert(1)>";
  const source = readFileSync(join(demo, "Lists.java"), "utf8");
  writeFileSync(join(demo, "Lists.java"), source.replace("The cell before", markup));
  const explorer = await explore("light", "Lists.java");
  assert.ok((await explorer.locator(".source").innerText()).includes(markup));
  assert.equal(await explorer.locator("img").count(), 0);
});
