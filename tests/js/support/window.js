/** As much of a browser as the input layer and the addresses touch. Import it before them. */

const nothing = () => {};

Object.assign(globalThis, {
  addEventListener: nothing,
  requestAnimationFrame: nothing,
  matchMedia: () => ({ matches: false, addEventListener: nothing }),
  Node: EventTarget,
  WheelEvent: { DOM_DELTA_PIXEL: 0 },
  location: new URL("http://localhost/"),
  document: {
    baseURI: "http://localhost/",
    documentElement: { dataset: {} },
    getElementById: () => null,
    addEventListener: nothing,
  },
});
globalThis.navigator ??= {};
