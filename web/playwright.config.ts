import { execFileSync } from "node:child_process";
import { defineConfig, devices } from "@playwright/test";

const PORT = 4179;

/** `CHROMIUM`, or else the one on the path. */
const executablePath =
  process.env.CHROMIUM ??
  execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser || command -v google-chrome"])
    .toString()
    .trim();

export default defineConfig({
  testDir: "tests",
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "dot",
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    launchOptions: { executablePath },
    permissions: ["clipboard-read", "clipboard-write"],
  },
  webServer: { command: `vite preview --port ${PORT} --strictPort`, port: PORT },
  projects: [
    { name: "package", testMatch: "package/*.spec.ts" },
    { name: "desktop", testMatch: "site/*.spec.ts", use: { viewport: { width: 1280, height: 800 } } },
    { name: "phone", testMatch: "site/*.spec.ts", use: devices["Pixel 7"] },
  ],
});
