import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";

const userSettings = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "workbench.enableExperiments": false,
  "chat.disableAIFeatures": true,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Dark Modern",
  "git.enabled": false,
  // Saving would hide a server that only looks at saved files.
  "files.autoSave": "off",
  // What is typed must be what lands in the file.
  "editor.quickSuggestions": { other: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "editor.minimap.enabled": false,
};

export const browserFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export interface Editor {
  page: Page;
  setMachineSettings(settings: object): void;
  close(): Promise<void>;
}

/** Installs an extension into a fresh VS Code under `home`, and opens a folder in it. */
export async function openEditor(vsix: string, home: string, folder: string): Promise<Editor> {
  const setter = (scope: string) => (settings: object) => {
    mkdirSync(join(home, "data", scope), { recursive: true });
    writeFileSync(join(home, "data", scope, "settings.json"), JSON.stringify(settings));
  };
  const setMachineSettings = setter("Machine");
  setMachineSettings({});
  setter("User")(userSettings);
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}" };
  // The code-server launcher would split these paths at their spaces.
  const command = [
    join(required("EDITORS"), "share/code-server/out/node/entry.js"),
    ...["--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")],
  ];
  const node = join(required("EDITORS"), "bin/node");
  execFileSync(node, [...command, "--install-extension", vsix], { env });

  const browser = await chromium.launch({
    executablePath: required("CHROMIUM"),
    args: browserFlags,
  });
  command.push("--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry");
  command.push("--disable-update-check", "--disable-workspace-trust", "--disable-proxy");
  const server = spawn(node, command, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const close = async () => {
    await browser.close();
    if (server.pid !== undefined && server.exitCode === null) {
      process.kill(-server.pid, "SIGKILL");
    }
    await exited;
  };
  try {
    const address = await listeningAddress(server.stdout);
    const page = await browser.newPage({ viewport: { width: 1100, height: 720 } });
    page.setDefaultTimeout(120_000);
    await page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
    return { page, setMachineSettings, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export function required(variable: string): string {
  const value = process.env[variable];
  if (!value) {
    throw new Error(`${variable} is not set; run scripts/test-packages`);
  }
  return value;
}

async function listeningAddress(output: NodeJS.ReadableStream): Promise<string> {
  const lines = createInterface(output);
  for await (const line of lines) {
    const address = /HTTP server listening on (http:\S+)/.exec(line)?.[1];
    if (address) {
      lines.close();
      output.resume();
      return address;
    }
  }
  throw new Error("code-server did not start");
}
