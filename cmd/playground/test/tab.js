// A tab that shows the playground or a turnkey page.

import { Viewer } from "../../internal/browsertest/viewer.js";

export const editor = "#editor .cm-content";
export const prompt = ".prompt .cm-content";

export class Tab extends Viewer {
  program() {
    return this.text("#editor .cm-line");
  }

  /** Waits for the page's own code, which first reads the user's files. */
  async loaded() {
    await this.page.waitForSelector("#state:not(:empty)");
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  /** @param {string} name */
  async rename(name) {
    await this.page.focus("#name");
    await this.press("Control", "a");
    await this.page.keyboard.type(`${name}\n`);
  }

  /** The names under Your files. */
  async ownFiles() {
    await this.choose("own");
    const names = await this.text("#choices b");
    await this.press("Escape");
    return names.replaceAll("\n", ", ");
  }

  /** Pastes over what an editor holds. @param {string} text */
  async paste(text, selector = editor) {
    await this.page.focus(selector);
    await this.press("Control", "a");
    await this.page.$eval(
      selector,
      (target, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        const event = new Event("paste", { bubbles: true, cancelable: true }); // Firefox empties a ClipboardEvent
        target.dispatchEvent(Object.assign(event, { clipboardData }));
      },
      text,
    );
  }

  /** Waits until nothing runs, and the page shows that. */
  async settle() {
    await this.page.waitForSelector('#stop[aria-disabled="true"]');
    await this.see("#state", /prompt|Failed|Interrupted|Stopped|Ended/);
  }

  /** Starts a program, and waits until the player has turned to it. @param {string} text */
  async start(text, name = `program${++this.#programs}.nf`) {
    await this.choose("new");
    await this.rename(name);
    await this.paste(text);
    await this.page.click("#run");
    await this.see("#title", new RegExp(name));
  }
  #programs = 0;

  /** Runs a program to its end, and returns what it printed. @param {string} text @param {string} [name] */
  async run(text, name) {
    await this.start(text, name);
    await this.settle();
    return (await this.text("#printed")).trim();
  }

  /** Types a line at the prompt, and waits for the output to end in a certain way. @param {string} line @param {RegExp} answer */
  async enter(line, answer) {
    await this.paste(line, prompt);
    await this.press("Enter");
    await this.see("#printed", answer);
    await this.settle();
  }

  /** Opens files as the button does. @param {string[]} paths */
  async pick(...paths) {
    await (await this.page.$("input#picker"))?.uploadFile(...paths);
  }

  /** Presses a button, which may be in a menu. @param {string} id */
  async choose(id) {
    if (!(await this.text(`#${id}`))) await this.page.click("#more");
    await this.page.click(`#${id}`);
  }

  /** Lets a program that has begun to draw run to its end at full speed. */
  async hurry() {
    await this.see("#counter", /Frame/);
    await this.page.$eval("button#hurry", (button) => button.click()); // the mouse would miss it if the run has just ended
    await this.settle();
  }

  /** The size in MiB of the worker's memory, which never shrinks. It is seen when Go next uses its DataView, as it must
   * for any activity. Asking the debugger to search the heap can crash Chromium. @param {() => Promise<void>} activity */
  async workerMemory(activity) {
    const [worker] = this.page.workers();
    const seen = await worker.evaluateHandle(() => {
      const sizes = [0];
      DataView.prototype.getUint32 = new Proxy(DataView.prototype.getUint32, {
        apply(get, view, args) {
          sizes[0] = view.byteLength;
          DataView.prototype.getUint32 = get;
          return Reflect.apply(get, view, args);
        },
      });
      return sizes;
    });
    await activity();
    const [bytes] = await seen.jsonValue();
    if (!bytes) throw new Error("the worker did nothing");
    return bytes / 2 ** 20;
  }
}
