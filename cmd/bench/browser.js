// Keeps a browser for browser.go: node browser.js chromium|firefox
// Each line of input names a turnkey page. It is run to its end, and answered with a line of JSON.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { launch } from "../internal/browsertest/browser.js";

const browser = await launch(process.argv[2] === "firefox" ? "firefox" : "chromium");
try {
  for await (const file of createInterface({ input: process.stdin })) {
    const page = await browser.newPage();
    await page.goto(pathToFileURL(file).href, { timeout: 0 });
    const ended = () => /Ended|Failed/.test(document.getElementById("state")?.textContent ?? "");
    await page.waitForFunction(ended, { polling: 100, timeout: 0 });
    const [printed, fault] = await Promise.all(["#printed", "#fault"].map((part) => page.$eval(part, (it) => it.textContent)));
    await page.close();
    console.log(JSON.stringify({ printed, fault }));
  }
} finally {
  await browser.close();
}
