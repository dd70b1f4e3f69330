// The line between the editor and the player, which the mouse or the arrow keys can move.

const [least, most, step] = [20, 70, 2]; // hundredths of the page's width

export function wireDivider(divider: HTMLElement) {
  const moveTo = (share: number) => {
    const bounded = Math.max(least, Math.min(share, most));
    divider.ariaValueNow = String(Math.round(bounded));
    document.body.style.setProperty("--editor-width", `${bounded}%`);
  };
  divider.onpointerdown = (event) => {
    event.preventDefault(); // or the drag would select text
    divider.setPointerCapture(event.pointerId);
  };
  divider.onpointermove = ({ pointerId, clientX }) => {
    if (divider.hasPointerCapture(pointerId)) moveTo((100 * clientX) / innerWidth);
  };
  divider.onkeydown = ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") moveTo(Number(divider.ariaValueNow) + (key === "ArrowLeft" ? -step : step));
  };
  [divider.ariaValueMin, divider.ariaValueMax] = [String(least), String(most)];
  moveTo(Number(divider.ariaValueNow));
}
