/** The cells in view, read back from the canvas: each must equal one of the sprites, pixel for pixel. */
export default async function readCanvas({ rows, cols, players }) {
  const load = (path) => $modules.exports[`js/${path}`];
  const [{ Sprites }, { palette }] = await Promise.all(
    ["draw/sprites.js", "draw/palette.js"].map(load),
  );
  await new Promise(requestAnimationFrame);
  const board = document.getElementById("board");
  const [x, y, side] = board.dataset.view
    .split(" ")
    .map((css) => Math.round(css * devicePixelRatio));
  const pen = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
  const hash = (canvas, left, top) => {
    pen.clearRect(0, 0, side, side);
    pen.drawImage(canvas, -left, -top);
    return pen.getImageData(0, 0, side, side).data.reduce((sum, byte) => (sum * 31 + byte) | 0, 0);
  };

  const sprites = new Sprites(side, palette());
  const known = new Map();
  for (const player of [0, ...players]) {
    for (const symbol of "#012345678FX*!") {
      const key = hash(sprites.get(symbol.charCodeAt(0), player), 0, 0);
      if (!known.has(key)) known.set(key, [symbol, player]);
    }
  }
  const tiles = board.querySelector("canvas");
  const read = (row, col) => known.get(hash(tiles, x + col * side, y + row * side)) ?? ["?", 0];
  return rows.map((row) => cols.map((col) => read(row, col)));
}
