// A module that brings its own styles: `import sheet from "x.css" with { type: "css" }`.
declare module "*.css" {
  const sheet: CSSStyleSheet;
  export default sheet;
}
