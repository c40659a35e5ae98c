import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import type { Page } from "playwright-core";
import { type Editor, openEditor, required } from "./codeServer";

const workspace = required("WORKSPACE");
const screenshots = join(__dirname, "screenshots");
const impostorRan = join(workspace, ".vscode/ran");
// Without problems, which half-typed text would have.
const oneFinding = /Vigil: 1 finding\s*$/;
const noFindings = /Vigil: no findings\s*$/;
let editor: Editor | undefined;
let page: Page;

before(async () => {
  const impostor = join(workspace, ".vscode/impostor");
  mkdirSync(join(workspace, ".vscode"));
  writeFileSync(impostor, `#!/bin/sh\ntouch '${impostorRan}'\n`, { mode: 0o755 });
  writeFileSync(
    join(workspace, ".vscode/settings.json"),
    JSON.stringify({ "vigil.server.path": impostor, "files.exclude": { ".vscode": true } }),
  );
  editor = await openEditor(required("VSIX"), required("EDITOR_HOME"), workspace);
  page = editor.page;
});

afterEach((context) => screenshot(`after ${context.name}`));
after(() => editor?.close());

void test("a fault in C", async () => {
  await typeWalkAndUndo("account.c", 18, "amount = balance_of(account);", "double-lock");
});

void test("a fault in Java", async () => {
  await typeWalkAndUndo("Account.java", 9, "if (amount < 0) return;", "lock-held-at-return");
});

void test("a verdict's lens and a loop's invariant", async () => {
  await open("twice.c");
  await lens(/^safe.if.\\valid/).click();
  await hoverShows("\\valid_read(values)");
  await page.keyboard.press("Escape");
  await quickInput(":10:4", "line 10");
  await quickInput(">Show or Focus Hover", "Show or Focus Hover");
  await hoverShows("sum == 2 * i");
  await screenshot("an invariant");
  await page.keyboard.press("Escape");

  await page.keyboard.press("Control+.");
  await page.locator(".action-widget").getByText("Insert loop invariant").waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".view-line", { hasText: /@\sloop\sinvariant/ }).waitFor();
  await undoAll();
});

void test("a list reversal in C, broken and mended", () => breakReversal("reverse.c", 10));

void test("a list reversal in Java, broken and mended", () => breakReversal("Node.java", 9));

void test("a rule's name links to its page", async () => {
  await typeFault("account.c", 18, "amount = balance_of(account);");
  await page.keyboard.press("F8");
  await page.locator(".marker-widget").getByText("double-lock").click();
  await page.locator(".tab.active", { hasText: "double-lock.md" }).waitFor();
});

void test("a missing server shows in the status, and a new one gets the unsaved text", async () => {
  await open("account.c");
  editor?.setMachineSettings({ "vigil.server.path": join(workspace, "no such server") });
  await statusBarShows("Vigil: stopped");
  editor?.setMachineSettings({});
  await statusBarShows(oneFinding);
  await undoAll();
  await statusBarShows(noFindings);
});

void test("completion and errors in vigil.json", async () => {
  await open("vigil.json");
  await page.keyboard.press("Control+A");
  await page.keyboard.insertText('{ "version": 1, ');
  await statusBarShows("1 problem");
  // The schema loads in the background, so the first requests may find nothing.
  const suggestion = page.locator(".suggest-widget .monaco-list-row", { hasText: "exclude" });
  await repeatUntil(
    () => suggestion.isVisible(),
    async () => {
      await page.keyboard.press("Escape");
      await page.keyboard.press("Control+Space");
      await page.waitForTimeout(1000);
    },
  );
});

void test("no pop-up was shown, and the workspace did not choose the server", async () => {
  assert.equal(await page.locator(".notification-toast", { hasText: /vigil/i }).count(), 0);
  assert.equal(existsSync(impostorRan), false);
});

const squiggle = () => page.locator(".squiggly-error, .squiggly-warning").first();

const lens = (title: RegExp) => page.locator(".codelens-decoration a", { hasText: title }).first();

async function hoverShows(text: string): Promise<void> {
  await page.locator(".monaco-hover:not(.hidden)", { hasText: text }).waitFor();
}

/** The line links a cell to those already reversed, and is made to link it to itself. */
async function breakReversal(file: string, line: number): Promise<void> {
  await open(file);
  await lens(/^satisfied/).waitFor();
  await quickInput(`:${line}`, `line ${line}`);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Shift+ArrowLeft");
  await page.keyboard.insertText("list");
  await squiggle().waitFor({ state: "attached" });

  await lens(/^violated/).click();
  const explorer = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await explorer.locator("svg:visible").first().waitFor();
  await screenshot(`the heaps of ${file}`);
  await page.locator(".tab", { hasText: "Heaps of" }).click({ button: "middle" });

  await open(file);
  await undoAll();
  await lens(/^satisfied/).waitFor();
  await squiggle().waitFor({ state: "detached" });
}

async function typeFault(file: string, line: number, text: string): Promise<void> {
  await open(file);
  await statusBarShows(noFindings);
  await quickInput(`:${line}`, `line ${line}`);
  // An Enter that comes as the quick input closes can be lost.
  await repeatUntil(
    async () => (await page.locator(".tab.active.dirty").count()) > 0,
    async () => {
      await page.keyboard.press("End");
      await page.keyboard.press("Enter");
      await page.waitForTimeout(2000);
    },
  );
  await statusBarShows(`Ln ${line + 1},`);
  await page.keyboard.type(text, { delay: 20 });
  await statusBarShows(oneFinding);
  await squiggle().waitFor({ state: "attached" });
}

async function typeWalkAndUndo(file: string, line: number, text: string, rule: string) {
  await typeFault(file, line, text);
  await quickInput(">Vigil: Show Path to Fault", "Show Path to Fault");
  const panel = page.locator(".part.panel");
  await panel.getByText(`${rule} in`).waitFor();
  const steps = panel.getByRole("treeitem");
  await steps.nth(1).waitFor();
  const places = await steps.locator(".label-description").allInnerTexts();
  assert.ok(places.includes(`${file}:${line + 1}`), places.join());
  for (const [index, place] of places.entries()) {
    if (index > 0) {
      await page.keyboard.press("F4");
    }
    await steps.nth(index).and(page.locator(".selected")).waitFor();
    await statusBarShows(`Ln ${place.slice(file.length + 1)},`);
    await screenshot(`${file} step ${index + 1}`);
  }

  await undoAll();
  await statusBarShows(noFindings);
  await squiggle().waitFor({ state: "detached" });
  await steps.first().waitFor({ state: "hidden" });
}

async function undoAll(): Promise<void> {
  await repeatUntil(
    async () => (await page.locator(".tab.active.dirty").count()) === 0,
    async () => {
      await page.keyboard.press("Control+Z");
      await page.waitForTimeout(200);
    },
  );
}

async function open(file: string): Promise<void> {
  await page.locator(".part.sidebar").getByRole("treeitem", { name: file }).dblclick();
  await page.locator(`.editor-instance .monaco-editor.focused[data-uri$="${file}"]`).waitFor();
}

async function quickInput(text: string, choice: string): Promise<void> {
  await page.keyboard.press("F1");
  await page.locator(".quick-input-box input").fill(text);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: choice }).first().click();
  await page.locator(".quick-input-widget").waitFor({ state: "hidden" });
  // Out of the way, or it would bring up tooltips that cover what is clicked next.
  await page.mouse.move(180, 500);
}

async function statusBarShows(text: string | RegExp): Promise<void> {
  await page.locator(".statusbar-item", { hasText: text }).waitFor();
}

async function repeatUntil(holds: () => Promise<boolean>, act: () => Promise<void>) {
  for (let attempt = 0; !(await holds()); attempt++) {
    assert.ok(attempt < 120, `never true: ${holds.toString()}`);
    await act();
  }
}

async function screenshot(name: string): Promise<void> {
  await editor?.page.screenshot({ path: join(screenshots, `${name}.png`) });
}
