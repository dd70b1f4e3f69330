// A tab that shows the playground or a turnkey page.

import { Viewer } from "../../internal/browsertest/viewer.js";

export const editor = "#editor .cm-content";
export const prompt = ".prompt .cm-content";

export class Tab extends Viewer {
  program() {
    return this.text("#editor .cm-line");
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
    await this.page.focus("#name");
    await this.press("Control", "a");
    await this.page.keyboard.type(`${name}\n`);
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

  /** Begins to note the pitch of each tone that starts. */
  listen() {
    return this.page.evaluate(() => {
      document.body.dataset.heard = " ";
      OscillatorNode.prototype.start = new Proxy(OscillatorNode.prototype.start, {
        apply(start, node, args) {
          document.body.dataset.heard += `${Math.round(node.frequency.value)} `;
          Reflect.apply(start, node, args);
        },
      });
    });
  }

  /** Waits until these tones have followed one another. @param {number[]} hertz */
  hear(...hertz) {
    return this.page.waitForSelector(`[data-heard*=" ${hertz.join(" ")} "]`);
  }

  /** Each frame of a picture file, as Chromium draws it. @param {Uint8Array} file @param {string} format */
  framesOf(file, format) {
    return this.page.evaluate(
      async (bytes, type) => {
        const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
        await Promise.all([decoder.tracks.ready, decoder.completed]);
        const pictures = [];
        for (let frameIndex = 0; frameIndex < (decoder.tracks.selectedTrack?.frameCount ?? 0); frameIndex++) {
          const { image } = await decoder.decode({ frameIndex });
          const canvas = Object.assign(document.createElement("canvas"), { width: image.codedWidth, height: image.codedHeight });
          canvas.getContext("2d")?.drawImage(image, 0, 0);
          pictures.push(canvas.toDataURL());
        }
        return pictures;
      },
      [...file],
      `image/${format}`,
    );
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
